// Hog in which both choose their dice at once.
let rules = new_game();
rules.seats = 2;
rules.setting("target", 3, "The score that ends the game");
rules.setting("lead", 2, "What seat 0 starts with");
rules.turn = #{ counts: [] };

fn setup(game) { game.score = game.rules.lead; }

fn turn(game) { ask_each(game.players, "How many dice?", 1..=5, chose) }

fn chose(game, counts) {
    game.counts = counts;
    roll(counts[0], rolled)
}

fn rolled(game, dice) {
    game.players[2 - game.counts.len()].score += if 1 in dice { 0 } else { dice.sum() };
    game.counts.remove(0);
    if !game.counts.is_empty() { return roll(game.counts[0], rolled); }
    if game.scores.max() >= game.rules.target { end_game() } else { end_turn() }
}
