# One roll covers one tile: both dice at once are refused.
game: tiles
rolls: [[3, 4]]
inputs:
  - single
  - Ann
  - r
  - 3 4
  - expect: Ann, please enter the number of the tile that you would like to cover
  - 3,4
  - expect: Ann, please enter the number of the tile that you would like to cover
  - 7
  - expect: "Round 1: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ X ] [ 8 ] [ 9 ]"
