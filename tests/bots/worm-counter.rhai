// Pickomino: keeps the face that beats what its dice would bring later, and stops when the next roll is likely to fail.
const PER_DIE = 32;
const FIRST_WORM = 45;
const DARING = 12;

fn choose(game) {
    if game.question == "keep_face" {
        return game.moves.max_by(|option| {
            let dice = game.showing.count(option.value);
            let is_late = game.kept.len() >= 2 || dice >= 2;
            let pips = if option.value == "worm" { 5 } else { option.value };
            10 * option.points - PER_DIE * dice + pips + if option.value == "worm" && is_late { FIRST_WORM } else { 0 }
        });
    }
    if choice("steal") in game.moves { return choice("steal"); }
    let failing = 100;
    for die in 0..game.left { failing = failing * game.kept.len() / 6; }
    if choice("roll") in game.moves && failing < DARING { choice("roll") } else { game.moves[-1] }
}
