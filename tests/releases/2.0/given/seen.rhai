// Prints what it knows.
fn choose(game) {
    print([game.seen, game.dice, game.others]);
    game.moves[-1]
}
