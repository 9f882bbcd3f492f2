# Chance is the sum of any dice.
game: yahtzee
rolls: [[1, 2, 3, 4, 6], [6, 6, 6, 6, 6]]
inputs:
  - Ann, Bob
  - chance
  - expect: Ann scores 16 points in Chance
  - chance
  - expect: Bob scores 30 points in Chance
