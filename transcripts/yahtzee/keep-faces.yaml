# keep names the faces that stay, the leftmost that match, and the rest are rolled.
game: yahtzee
rolls: [[6, 2, 6, 6, 1], [3, 4, 5], [1, 1]]
inputs:
  - Ann
  - keep 6 6
  - expect: "[ 6 ] [ 3 ] [ 6 ] [ 4 ] [ 5 ]"
  - KEEP 5, 4, 3
  - expect: "[ 1 ] [ 3 ] [ 1 ] [ 4 ] [ 5 ]"
