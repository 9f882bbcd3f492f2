# Small Straight is 30 for four in a row, in any order, with a double or inside a large straight. A
# gap breaks it.
game: yahtzee
rolls: [[4, 2, 1, 2, 3], [6, 1, 5, 4, 3], [2, 3, 4, 5, 6], [1, 2, 3, 5, 6]]
inputs:
  - Ann, Bob, Cy, Di
  - small straight
  - expect: Ann scores 30 points in Small Straight
  - small straight
  - expect: Bob scores 30 points in Small Straight
  - small straight
  - expect: Cy scores 30 points in Small Straight
  - small straight
  - expect: Di cancels Small Straight
