// Banks at 20 points.
const ENOUGH = 20;

fn choose(game) {
    if game.turn_points >= ENOUGH { hold() } else { roll() }
}
