// Ur: weighs the race, the middle rosette, a second roll and the chance of being hit.
const SIXTEENTHS = [1, 4, 6, 4, 1];
const MIDDLE = 5;
const AGAIN = 3;

fn progress(player) {
    player.squares.sum() + 17 * player.score + if 8 in player.squares { MIDDLE } else { 0 }
}

// The squares that a player can expect to lose to the other's next roll, in sixteenths.
fn at_risk(player, other) {
    let total = 0;
    for steps in 1..=4 {
        let hit = player.squares.filter(|square| square in 5..=12 && square != 8 && square - steps in other.squares);
        if !hit.is_empty() { total += SIXTEENTHS[steps] * hit.max(); }
    }
    total
}

fn worth(game, option) {
    let next = game.after(option);
    let me = next.players[game.seat];
    let rival = next.others[0];
    let lead = 16 * (progress(me) - progress(rival));
    if next.mover == game.seat { lead + 16 * AGAIN + at_risk(rival, me) } else { lead - at_risk(me, rival) + at_risk(rival, me) / 2 }
}

fn choose(game) {
    game.moves.max_by(|option| worth(game, option))
}
