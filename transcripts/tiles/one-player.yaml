# A lone player needs no roll for the starter. A tile may match the first die, the second die or
# their sum.
game: tiles
rolls: [[2, 5], [1, 4], [3, 6]]
inputs:
  - single
  - expect: Player 1, please enter your name
  - Ann
  - expect: |
      Round 1: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]
      Ann, please enter 'r' or 'R' to roll the dice
  - r
  - expect: |
      First Die: 2 Second Die: 5 Sum: 7
      Ann, please enter the number of the tile that you would like to cover
  - 2
  - expect: "Round 1: [ 1 ] [ X ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]"
  - r
  - 4
  - expect: "Round 1: [ 1 ] [ X ] [ 3 ] [ X ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]"
  - r
  - 9
  - expect: |
      Round 1: [ 1 ] [ X ] [ 3 ] [ X ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ X ]
      Ann, please enter 'r' or 'R' to roll the dice
