# A tile must be a plain number. Anything else is refused, and the same roll stands.
game: tiles
rolls: [[3, 4]]
inputs:
  - single
  - Ann
  - r
  - three
  - expect: Ann, please enter the number of the tile that you would like to cover
  - ""
  - expect: Ann, please enter the number of the tile that you would like to cover
  - 3x
  - expect: Ann, please enter the number of the tile that you would like to cover
  - -3
  - expect: Ann, please enter the number of the tile that you would like to cover
  - r
  - expect: Ann, please enter the number of the tile that you would like to cover
  - 7
  - expect: "Round 1: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ X ] [ 8 ] [ 9 ]"
