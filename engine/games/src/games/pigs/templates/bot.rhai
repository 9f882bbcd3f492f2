// Banks sooner when it is in the lead.

// Save this as mine.rhai, then try it:
//   dicecup play GAME --players Ann,bot:mine.rhai
//   dicecup sim GAME mine.rhai hold-at-20

const CAREFUL = 18;
const BOLD = 25;

// Called after each roll that scores, in a game where players may hold. `game` shows:
//   turn_points   what holding would bank     dice    the values just rolled
//   score         this bot's banked points    scores  everyone's, by seat
//   seat, round, moves, rules
//
// In the middle of one game:
FIELDS
//
// `game.after(move)` looks ahead, and `outcomes()` of that lists what a roll can bring.
// Return roll() or hold().
// `this` is a map that lasts for one game, and `print` writes to stderr.
fn choose(game) {
    let enough = if game.score == game.scores.max() { CAREFUL } else { BOLD };
    if game.turn_points >= enough { hold() } else { roll() }
}
