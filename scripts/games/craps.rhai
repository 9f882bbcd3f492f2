// Craps: one chip on the pass line. There are no decisions.
let rules = new_game();
rules.seats = 1;
rules.turn = #{ point: 0 };
rules.help = `
Bet one chip, and roll two dice. A 7 or 11 wins at once, and a 2, 3 or 12 loses. Any other sum becomes the point: roll on until the point comes again, which wins, or a 7, which loses.
The score is the chip that was won or lost.`;

fn turn(game) {
    roll(2, come_out)
}

fn come_out(game, dice) {
    switch dice.sum() {
        7 | 11 => won(game, "A natural!"),
        2 | 3 | 12 => lost(game, "Craps!"),
        _ => {
            game.point = dice.sum();
            game.say("The point is {point}.");
            roll(2, rolled)
        }
    }
}

fn rolled(game, dice) {
    if dice.sum() == 7 { return lost(game, "Seven out!"); }
    if dice.sum() == game.point { return won(game, "That makes the point!"); }
    roll(2, rolled)
}

fn won(game, cry) {
    game.say(cry);
    game.score = 1;
    win()
}

fn lost(game, cry) {
    game.say(cry);
    game.score = -1;
    lose()
}

fn screen(game, width, height) {
    let boxes = [4, 5, 6, 8, 9, 10].map(|sum| paint(` ${sum} `, if sum == game.point { "bold reverse yellow" } else { "faint" }));
    let sums = if game.point == 0 { ["7 or 11", "2, 3 or 12"] } else { [game.point, 7] };
    `Point ${boxes.join(" ")}` + "\n\n" + `${paint(sums[0], "bold green")} wins, and ${paint(sums[1], "bold red")} loses.`
}
