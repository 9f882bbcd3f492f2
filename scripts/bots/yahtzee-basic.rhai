// Plays Yahtzee by rules of thumb, and averages over 220.

const UPPER = ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"];

// What a lower category is likely to be worth if it is saved for later.
const PAR = #{
    "Three of a Kind": 17, "Four of a Kind": 9, "Full House": 16,
    "Small Straight": 23, "Large Straight": 21, "Yahtzee": 10, "Chance": 22,
};
// The same for a category that only a variant has.
const OTHER_PAR = 12;

fn choose(game) {
    let best = game.moves.filter(|option| option.kind == "score").max_by(|option| gain(option));
    if game.rolls_left == 0 || best.points >= 40 {
        return best;
    }
    let dice = game.dice;
    let open = game.open;
    let face = game.dice.max_by(|face| promise(face, dice, open));

    // Take a full house, unless its three dice would do more for the bonus.
    if best.category == "Full House" && best.points > 0 && (face < 4 || !is_open(face, open)) {
        return best;
    }

    // Go for a straight with four in a row, or with three if the dice offer little else.
    let straights = open.filter(|name| name.ends_with("Straight")).len();
    let run = best_run(dice);
    let weak = dice.count(face) == 1 || !is_open(face, open) && dice.count(face) == 2;
    let nothing_else = straights == open.len();
    if straights > 0 && (run.len() >= 4 || run.len() == 3 && weak || nothing_else) {
        return keep(run);
    }

    // Go for a full house with two pairs that the upper section has no use for.
    let pairs = dice.of_a_kind(2);
    if "Full House" in open && pairs.len() == 2 && !is_open(face, open) {
        return keep([pairs[0], pairs[0], pairs[1], pairs[1]]);
    }

    keep(dice.filter(|die| die == face))
}

// How much better it is to fill a category now than to save it.
fn gain(option) {
    let face = UPPER.index_of(option.category) + 1;
    if face > 0 {
        // Three of each face earn the bonus, so every die more or less counts extra.
        1.5 * (option.points - 3 * face) + 4
    } else {
        option.points - (PAR.get(option.category) ?? OTHER_PAR)
    }
}

// How good a face is to collect: many of it, room for it, and high.
fn promise(face, dice, open) {
    let room = if is_open(face, open) { 15 } else { 0 };
    10 * dice.count(face) + room + face
}

fn is_open(face, open) {
    UPPER.get(face - 1) in open
}

// One die of each face of the longest run, the highest if there are several.
fn best_run(dice) {
    let best = [];
    let run = [];
    for die in dice {
        if die in run { continue; }
        if die - 1 !in run { run = []; }
        run.push(die);
        if run.len() >= best.len() { best = run; }
    }
    best
}
