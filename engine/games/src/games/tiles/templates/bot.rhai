// Covers the highest tiles that it can.

// Save this as mine.rhai, then try it:
//   dicecup play GAME --players Ann,bot:mine.rhai
//   dicecup sim GAME mine.rhai greedy

// Called whenever there is more than one legal move. `game` shows:
//   open      the tiles not yet covered       dice    the roll, sorted
//   moves     the legal moves                 rules   the settings
//   score, scores, seat, round
//
// In the middle of one game:
FIELDS
//
// `game.after(move)` looks ahead, and `outcomes()` of that lists what a roll can bring.
// Return an item of `game.moves`, or cover(7), cover([3, 4]) or roll(1).
// `this` is a map that lasts for one game, and `print` writes to stderr.
fn choose(game) {
    // In some variants a player picks how many dice to roll. The last move rolls the most.
    if game.moves[0].kind == "roll" {
        return game.moves[-1];
    }
    game.moves.max_by(|option| option.tiles.max())
}
