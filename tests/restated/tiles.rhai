// The standard Game of Tiles, spelled out on top of another.
let rules = game("shut-the-box");
rules.tiles = 9;
rules.rounds = 10;
rules.dice = 2;
rules.sides = 6;
rules.board = "shared";
rules.points = |tile| 1;
rules.dice_for = |open| 2;
rules.moves = |open, dice| dice + [dice.sum()];
