# The end of the input ends the program quietly, in the middle of a turn too.
game: yahtzee
rolls: [[1, 2, 3, 4, 6]]
inputs:
  - Ann
  - expect: "[ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 6 ]"
  - eof: true
