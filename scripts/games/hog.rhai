// Hog: roll up to ten dice at once, and hope for no 1.
let rules = new_game();
rules.seats = 2..=6;
rules.setting("target", 100, "The score that wins");
rules.help = `On your turn, choose how many dice to roll, from one to ten. You score their sum, or just one point if any of them is a 1. The first to reach ${rules.target} wins.`;

fn turn(game) {
    ask("How many dice?", 1..=10, counted)
}

fn counted(game, count) {
    roll(count, rolled)
}

fn rolled(game, dice) {
    next(scored, if 1 in dice { 1 } else { dice.sum() })
}

fn scored(game, points) {
    game.score += points;
    game.say(`{player} scores ${points} and has {score}.`);
    if game.score >= game.rules.target { win() } else { end_turn() }
}

fn screen(game, width, height) {
    let lines = game.players.map(|player| bar(player, game.rules.target, width - 14));
    let rows = ["Dice  ", "No 1 %"];
    let chance = 100.0;
    for count in 1..=10 {
        chance *= 5.0 / 6.0;
        rows[0] += if count < 10 { `  ${count}` } else { ` ${count}` };
        rows[1] += ` ${chance.round().to_int()}`;
    }
    (lines + [""] + rows.map(|row| paint(row, "faint"))).join("\n")
}

fn bar(player, target, cells) {
    let parts = ["", ""];
    parts[0].pad(min(player.score, target) * cells / target, "█");
    parts[1].pad(cells - parts[0].len(), "·");
    paint(parts[0], player) + paint(parts[1], "faint") + " " + paint(player.name, player)
}
