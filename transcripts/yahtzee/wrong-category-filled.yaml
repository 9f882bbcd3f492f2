# A category that is filled is refused, by name and by number.
game: yahtzee
rolls: [[1, 2, 3, 4, 6], [6, 6, 5, 5, 4]]
inputs:
  - Ann
  - chance
  - chance
  - skip
  - 13
  - 6
  - expect: Ann scores 12 points in Sixes
