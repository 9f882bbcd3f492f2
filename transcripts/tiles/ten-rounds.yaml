# With tiles still open, the game ends when both players have had their tenth turn.
game: tiles
rolls: [
  2, [1, 1], [2, 2], [1, 1], [3, 3], [1, 1], [1, 1], [1, 1], [1, 1], [1, 1], [1, 1], [1, 1],
  [1, 1], [1, 1], [1, 1], [1, 1], [1, 1], [1, 1], [1, 1], [1, 1], [1, 1], [1, 1], [1, 1],
  [1, 1],
  ]
inputs:
  - two
  - Ann
  - Bob
  - r
  - 1
  - r
  - 2
  - r
  - expect: Your score for round 1 is 2. Your total score is 2.
  - r
  - 3
  - r
  - expect: Your score for round 1 is 1. Your total score is 1.
  # Rounds 2 to 9 cover nothing.
  - r
  - r
  - r
  - r
  - r
  - r
  - r
  - r
  - r
  - r
  - r
  - r
  - r
  - r
  - r
  - r
  - expect: |
      Round 10: [ X ] [ X ] [ X ] [ 4 ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]
      Bob, please enter 'r' or 'R' to roll the dice
  - r
  - expect: |
      Your score for round 10 is 0. Your total score is 2.
      Ann, please enter 'r' or 'R' to roll the dice
  - r
  - expect: |
      Your score for round 10 is 0. Your total score is 1.
      Bob wins
      Main Menu: Please type your selection!
  - quit
