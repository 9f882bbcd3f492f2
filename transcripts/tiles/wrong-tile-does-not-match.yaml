# A tile that is neither die nor their sum is refused, and the same roll stands.
game: tiles
rolls: [[3, 4]]
inputs:
  - single
  - Ann
  - r
  - 5
  - expect: Ann, please enter the number of the tile that you would like to cover
  - 1
  - expect: Ann, please enter the number of the tile that you would like to cover
  - 7
  - expect: "Round 1: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ X ] [ 8 ] [ 9 ]"
