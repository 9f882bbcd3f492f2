# skip, an empty line, and keeping all five each end the rolling. A number then means a category,
# not a position.
game: yahtzee
rolls: [[1, 1, 2, 3, 4], [2, 2, 3, 4, 5], [3, 3, 3, 5, 6]]
inputs:
  - Ann
  - skip
  - 1
  - expect: Ann scores 2 points in Ones
  - ""
  - 2
  - expect: Ann scores 4 points in Twos
  - keep 3 3 3 5 6
  - 3
  - expect: Ann scores 9 points in Threes
