// Standard Yahtzee, with every category spelled out.
let rules = game("yahtzee-official");
rules.dice = 5;
rules.sides = 6;
rules.rolls = 3;
rules.upper_threshold = 63;
rules.upper_bonus = 35;
rules.yahtzee_bonus = 0;
rules.joker = "none";

for (name, place) in ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"] {
    let face = place + 1;
    rules.category(name, |dice| face * dice.count(face));
}
rules.category("Three of a Kind", |dice| if dice.pattern()[0] >= 3 { dice.sum() } else { 0 });
rules.category("Four of a Kind", |dice| if dice.pattern()[0] >= 4 { dice.sum() } else { 0 });
rules.category("Full House", |dice| if dice.pattern() == [3, 2] { 25 } else { 0 });
rules.category("Small Straight", |dice| if dice.longest_run() >= 4 { 30 } else { 0 });
rules.category("Large Straight", |dice| if dice.longest_run() >= 5 { 40 } else { 0 });
rules.category("Yahtzee", |dice| if dice.pattern() == [5] { 50 } else { 0 });
rules.category("Chance", |dice| dice.sum());
