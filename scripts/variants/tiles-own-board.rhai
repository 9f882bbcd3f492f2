// Tiles with a board for each player.
let rules = game("tiles");
rules.board = "own";
