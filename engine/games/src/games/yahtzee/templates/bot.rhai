// Collects dice of one face, then takes the most points.

// Save this as mine.rhai, then try it:
//   dicecup play GAME --players Ann,bot:mine.rhai
//   dicecup sim GAME mine.rhai yahtzee-basic

// A score that is worth taking without rolling again.
const GOOD = 25;

// Called whenever there is more than one legal move. `game` shows:
//   dice      the hand, sorted                rolls_left
//   open      the names of open categories    upper   the upper subtotal
//   moves     the legal moves                 rules   the settings
//   points("Chance"), points("Chance", dice), score, scores, seat, round, others, players
//
// In the middle of one game:
FIELDS
//
// `game.after(move)` looks ahead, and `outcomes()` of that lists what a roll can bring.
// Return an item of `game.moves`, or keep([6, 6]), score("Chance") or score(13).
// `this` is a map that lasts for one game, and `print` writes to stderr.
fn choose(game) {
    let scores = game.moves.filter(|option| option.kind == "score");
    let best = scores.max_by(|option| option.points);
    if game.rolls_left == 0 || best.points >= GOOD {
        return best;
    }

    // The highest of the faces that appear most often.
    let most = game.dice.pattern()[0];
    let face = game.dice.of_a_kind(most)[0];
    keep(game.dice.filter(|die| die == face))
}
