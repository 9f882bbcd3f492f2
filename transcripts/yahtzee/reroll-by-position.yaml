# Positions may be written with commas, spaces or both. New dice fall in position order, however the
# positions were typed.
game: yahtzee
rolls: [[1, 2, 3, 4, 5], [6, 6], [2, 2], [1, 1, 1, 1, 1], [4, 5]]
inputs:
  - Ann
  - expect: "[ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ]"
  - 1,3
  - expect: "[ 6 ] [ 2 ] [ 6 ] [ 4 ] [ 5 ]"
  - 4 5
  - expect: "[ 6 ] [ 2 ] [ 6 ] [ 2 ] [ 2 ]"
  - 9
  - expect: Ann scores 25 points in Full House
  - 3, 1
  - expect: "[ 4 ] [ 1 ] [ 5 ] [ 1 ] [ 1 ]"
