// Shut the Box: shut any open tiles that add up to the roll.
let rules = game("tiles");
rules.rounds = 1;
rules.board = "fresh";
rules.points = |tile| tile;
rules.moves = |open, dice| open.subsets_with_sum(dice.sum());

// Once every tile from 7 up is shut, one die is enough.
rules.dice_for = |open| if open.all(|tile| tile < 7) { [1, 2] } else { 2 };
