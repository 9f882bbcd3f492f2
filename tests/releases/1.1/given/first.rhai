// Takes the first move, but for every third decision.
fn choose(game) {
    this.n = (this.get("n") ?? 0) + 1;
    if this.n % 3 == 0 { pick(game.moves) } else { game.moves[0] }
}
