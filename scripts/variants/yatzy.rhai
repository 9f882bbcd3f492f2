// Yatzy, the Nordic game: fifteen categories, with pairs.
let rules = game("yahtzee");
rules.upper_bonus = 50;

rules.clear_lower();
rules.category("One Pair", |dice| best_group(dice, 2));
rules.category("Two Pairs", |dice| {
    let pairs = dice.of_a_kind(2);
    if pairs.len() >= 2 { 2 * (pairs[0] + pairs[1]) } else { 0 }
});
rules.category("Three of a Kind", |dice| best_group(dice, 3));
rules.category("Four of a Kind", |dice| best_group(dice, 4));
rules.category("Small Straight", |dice| if dice == [1, 2, 3, 4, 5] { 15 } else { 0 });
rules.category("Large Straight", |dice| if dice == [2, 3, 4, 5, 6] { 20 } else { 0 });
rules.category("Full House", |dice| if dice.pattern() == [3, 2] { dice.sum() } else { 0 });
rules.category("Chance", |dice| dice.sum());
rules.category("Yatzy", |dice| if dice.pattern().len() == 1 { 50 } else { 0 });

// The sum of the highest `size` dice alike, or 0.
fn best_group(dice, size) {
    let faces = dice.of_a_kind(size);
    if faces.is_empty() { 0 } else { size * faces[0] }
}
