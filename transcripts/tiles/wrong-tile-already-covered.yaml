# A covered tile is refused even though it matches the roll.
game: tiles
rolls: [[3, 4], [3, 3]]
inputs:
  - single
  - Ann
  - r
  - 3
  - r
  - 3
  - expect: Ann, please enter the number of the tile that you would like to cover
  - 6
  - expect: "Round 1: [ 1 ] [ 2 ] [ X ] [ 4 ] [ 5 ] [ X ] [ 7 ] [ 8 ] [ 9 ]"
