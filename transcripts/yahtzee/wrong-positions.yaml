# Wrong positions are refused and roll nothing: 13, which could be a category, one given twice, and
# one that is not 1 to 5.
game: yahtzee
rolls: [[1, 2, 3, 4, 5], [6]]
inputs:
  - Ann
  - 13
  - 1,1
  - 0
  - 2 6
  - 2
  - expect: "[ 1 ] [ 6 ] [ 3 ] [ 4 ] [ 5 ]"
