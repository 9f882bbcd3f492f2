# The menu returns after a game. The next one has a full board, new players and no points, and the
# dice run on.
game: tiles
rolls: [[1, 1], [2, 2], [3, 3], [4, 4], [5, 5], [6, 6], [4, 3], [5, 3], [6, 3], 2, [2, 4], [6, 6]]
inputs:
  - single
  - Ann
  - r
  - 1
  - r
  - 2
  - r
  - 3
  - r
  - 4
  - r
  - 5
  - r
  - 6
  - r
  - 7
  - r
  - 8
  - r
  - 9
  - expect: |
      Ann wins
      Main Menu: Please type your selection!
  - two
  - Bob
  - Cy
  - expect: |
      Round 1: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]
      Cy, please enter 'r' or 'R' to roll the dice
  - r
  - expect: "First Die: 2 Second Die: 4 Sum: 6"
  - 6
  - r
  - expect: |
      Your score for round 1 is 1. Your total score is 1.
      Bob, please enter 'r' or 'R' to roll the dice
