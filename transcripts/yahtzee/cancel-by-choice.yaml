# Any open category may be chosen. One that scores 0 is cancelled, and cannot be filled later.
game: yahtzee
rolls: [[1, 2, 3, 4, 6], [5, 5, 5, 5, 5]]
inputs:
  - Ann
  - skip
  - 12
  - expect: Ann cancels Yahtzee
  - yahtzee
  - fives
  - expect: Ann scores 25 points in Fives
