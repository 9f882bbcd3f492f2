# At the category prompt, a number that is not 1 to 13, an empty line and a further roll are
# refused.
game: yahtzee
rolls: [[1, 2, 3, 4, 6]]
inputs:
  - Ann
  - skip
  - 0
  - 14
  - ""
  - 1 3
  - all
  - pair
  - 13
  - expect: Ann scores 16 points in Chance
