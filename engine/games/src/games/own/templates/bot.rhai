// Takes the option with the most points, or any option where none has points.

// Save this as mine.rhai, then try it:
//   dicecup sim GAME mine.rhai

// Called whenever there is more than one option. `game` shows:
//   question   the name of the step that gets the answer
//   moves      the options, each with `value` and `points`
//   dice       this turn's last roll          rules   the settings
//   score, scores, seat, seats, round, others, players
//
// In the middle of one game:
FIELDS
//
// `game.after(move)` looks ahead, and `outcomes()` of that lists what a roll can bring.
// Return an item of `game.moves`, or choice(value).
// `this` is a map that lasts for one game.
fn choose(game) {
    let best = game.moves.max_by(|option| option.points);
    if best.points > 0 { best } else { pick(game.moves) }
}
