// Yacht, the forerunner: twelve categories and no bonus.
let rules = game("yahtzee");
rules.upper_bonus = 0;

rules.clear_lower();
rules.category("Full House", |dice| if dice.pattern() == [3, 2] { dice.sum() } else { 0 });
rules.category("Four of a Kind", |dice| 4 * dice.of_a_kind(4).sum());
rules.category("Little Straight", |dice| if dice == [1, 2, 3, 4, 5] { 30 } else { 0 });
rules.category("Big Straight", |dice| if dice == [2, 3, 4, 5, 6] { 30 } else { 0 });
rules.category("Choice", |dice| dice.sum());
rules.category("Yacht", |dice| if dice.pattern().len() == 1 { 50 } else { 0 });
