// Skunk: all share each roll, and choose at once who stays.
let rules = new_game();
rules.seats = 2..=8;
const LETTERS = ["S", "K", "U", "N", "K"];
rules.table = #{ letter: 0 };
// What each letter has brought so far.
rules.player = #{ sheet: [0, 0, 0, 0, 0], is_standing: true };
rules.turn = #{ pot: 0 };
rules.help = `
There is a round for each letter of SKUNK. Everybody stands, and two dice are rolled for all. Their sum is added to the pot. Then those who stand choose at once: sit down and score the pot, or stand for another roll.
A 1 ends the round, with nothing for those who stand. Two 1s also wipe out all that they have scored before. After the last letter, the highest score wins.`;

fn standing(game) {
    game.players.filter(|player| player.is_standing)
}

fn turn(game) {
    game.say(`The letter is ${LETTERS[game.letter]}, ${game.letter + 1} of 5. Everybody stands.`);
    roll(2, rolled)
}

fn rolled(game, dice) {
    if dice == [1, 1] {
        game.say("Two 1s! Whoever stands loses everything.");
        for player in standing(game) {
            player.score = 0;
            player.sheet = [0, 0, 0, 0, 0];
        }
        return next(round_over);
    }
    if 1 in dice {
        game.say("Skunked! Whoever stands gets nothing for this letter.");
        return next(round_over);
    }
    game.pot += dice.sum();
    ask_each(standing(game), "Stand for another roll, or sit with {pot}?", ["stand", #{ value: "sit", points: game.pot }], chose)
}

fn chose(game, answers) {
    for (player, at) in standing(game) {
        if answers[at] == "stand" { continue; }
        player.is_standing = false;
        player.sheet[game.letter] = game.pot;
        player.score += game.pot;
    }
    if "stand" in answers { roll(2, rolled) } else { next(round_over) }
}

fn round_over(game) {
    if game.letter == 4 { return end_game(); }
    game.letter += 1;
    for player in game.players { player.is_standing = true; }
    end_turn()
}

fn screen(game, width, height) {
    let lines = [LETTERS.map(|letter, at| "  " + paint(` ${letter}`, if at == game.letter { "bold reverse" } else { "bold" })).join("")];
    for player in game.players {
        let line = "";
        for (points, at) in player.sheet {
            let is_open = at == game.letter && player.is_standing;
            let cell = if at > game.letter { "·" } else if is_open { `${game.pot}` } else { `${points}` };
            while cell.len() < 4 { cell = " " + cell; }
            line += paint(cell, if is_open { "bold yellow" } else { "" });
        }
        lines.push(line + if player.is_standing { "  stands  " } else { paint("  sits    ", "faint") } + paint(player.name, player));
    }
    lines.join("\n")
}
