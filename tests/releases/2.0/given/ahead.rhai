// Rolls while one more roll is likely to add to its points.
fn choose(game) {
    let kept = game.after(roll()).outcomes().filter(|it| it.game.mover == game.seat && it.game.need == "move");
    if kept.map(|it| it.chance * it.game.turn_points).sum() > game.turn_points { roll() } else { hold() }
}
