# The tile is asked for even when only one fits: a double 6 can cover only the 6.
game: tiles
rolls: [[6, 6]]
inputs:
  - single
  - Ann
  - r
  - expect: |
      First Die: 6 Second Die: 6 Sum: 12
      Ann, please enter the number of the tile that you would like to cover
  - 6
  - expect: "Round 1: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ] [ X ] [ 7 ] [ 8 ] [ 9 ]"
