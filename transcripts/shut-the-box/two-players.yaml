# Each player has one turn on a full board, and a tile scores its number.
game: shut-the-box
players: [Ann, Bob]
rolls: [1, [1, 1], [1, 1], [1, 2], [1, 1]]
inputs:
  - r
  - 2
  - r
  - expect: |
      Your score for round 1 is 2.
      Round 1: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]
      Bob, please enter
  - r
  - 1 2
  - r
  - expect: |
      Your score for round 1 is 3.
      Bob wins
