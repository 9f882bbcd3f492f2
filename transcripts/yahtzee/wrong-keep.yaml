# Keeping a face that is not there, more of one than there are, or nothing is refused and rolls
# nothing.
game: yahtzee
rolls: [[6, 2, 3, 4, 1], [5, 5, 5, 5]]
inputs:
  - Ann
  - keep 5
  - keep 6 6
  - keep
  - keep 6
  - expect: "[ 6 ] [ 5 ] [ 5 ] [ 5 ] [ 5 ]"
