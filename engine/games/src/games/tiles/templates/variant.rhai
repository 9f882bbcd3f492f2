// What a tile is worth.
// rules.points = |tile| if tile >= 7 { 2 } else { 1 };

// The moves for a roll, each a tile or an array of tiles.
// rules.moves = |open, dice| [dice.sum(), dice];

// How many dice to roll, or an array of counts to pick from.
// rules.dice_for = |open| if open.len() <= 3 { [1, 2] } else { 2 };
