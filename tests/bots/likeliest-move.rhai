// For liars-dice: makes the bid or the call that is most likely to be right.

// The chance that at least so many of the face are on the table.
fn chance_of(game, bid) {
    let is_wild = game.rules.wild;
    let missing = bid[0] - game.cup.count(bid[1]) - if is_wild { game.cup.count(1) } else { 0 };
    let unseen = game.scores.sum() - game.score;
    let each = if is_wild { 1.0 / 3.0 } else { 1.0 / 6.0 };
    let exactly = (1.0 - each) ** unseen;
    let at_least = 1.0;
    for count in 0..min(max(missing, 0), unseen + 1) {
        at_least -= exactly;
        exactly *= (unseen - count) * each / ((count + 1) * (1.0 - each));
    }
    at_least
}

fn choose(game) {
    game.moves.max_by(|option| if option.value == "liar" { 1.0 - chance_of(game, game.bid) } else { chance_of(game, option.value) })
}
