# Each player covers tiles on a board of their own, and finds it as they left it.
game: tiles-own-board
players: [Ann, Bob]
rolls: [1, [6, 6], [6, 6], [5, 5], [5, 5]]
inputs:
  - r
  - 6
  - r
  - expect: |
      Round 1: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]
      Bob, please enter
  - r
  - 5
  - r
  - expect: |
      Round 2: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ] [ X ] [ 7 ] [ 8 ] [ 9 ]
      Ann, please enter
