// Risks more when behind, less when ahead, and all near the end.

// What to bank when the scores are level.
const ENOUGH = 21;
// Each lead or lag of this many points moves that goal by one.
const PACE = 8.0;
// Once anyone is this near the target, a turn may be the last.
const FINISH = 29;

fn choose(game) {
    let others = game.scores;
    others.remove(game.seat);
    let rival = others.max();

    if max(game.score, rival) >= game.rules.target - FINISH {
        return roll();
    }
    let goal = ENOUGH + round((rival - game.score) / PACE);
    if game.turn_points >= goal { hold() } else { roll() }
}
