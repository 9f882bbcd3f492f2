// A fair game of skill, with a setting for each fault that a study must find.
let rules = new_game();
rules.seats = 2..=3;
rules.rounds = 5;
rules.setting("head_start", 0, "What seat 0 begins with");
rules.setting("heal", false, "Whether a useless option is offered");
rules.setting("luck", false, "Whether the choice changes nothing");
rules.setting("snowball", 0, "What the leader gains in each turn");
rules.turn = #{ first: 0 };

fn setup(game) { game.score = game.rules.head_start; }

fn turn(game) { roll(1, 4, rolled) }

// The best choice depends on the die alone, and not on the scores, so no seat gains by coming later.
fn rolled(game, dice) {
    game.first = dice[0];
    ask("Keep the {first}, or turn it over?", ["keep", "turn"] + if game.rules.heal { ["heal"] } else { [] }, chose)
}

fn chose(game, choice) {
    let points = switch choice { "keep" => game.first, "turn" => 5 - game.first, _ => 0 };
    game.score += if game.rules.luck { game.first } else { 2 * points - 5 };
    if points == 4 { game.note("a four"); }
    game.note("points", points);
    if game.seat + 1 == game.seats && game.scores.count(game.scores.max()) == 1 {
        game.players[game.scores.index_of(game.scores.max())].score += game.rules.snowball;
    }
    end_turn()
}
