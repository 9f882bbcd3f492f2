# A number that is no tile is refused, and the same roll stands.
game: tiles
rolls: [[3, 4]]
inputs:
  - single
  - Ann
  - r
  - 0
  - expect: Ann, please enter the number of the tile that you would like to cover
  - 10
  - expect: Ann, please enter the number of the tile that you would like to cover
  - 99999999999999999999
  - expect: Ann, please enter the number of the tile that you would like to cover
  - 7
  - expect: "Round 1: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ X ] [ 8 ] [ 9 ]"
