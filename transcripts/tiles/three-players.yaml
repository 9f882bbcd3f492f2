# Three players share one board. Bob starts, play goes on in seat order, and round 2 begins when the
# turn is back with him.
game: tiles
rolls: [2, [1, 1], [1, 1], [1, 1], [1, 1], [1, 2], [1, 1], [1, 1], [4, 4], [1, 1]]
inputs:
  - three
  - Ann
  - Bob
  - expect: Player 3, please enter your name
  - Cy
  - expect: Bob, please enter 'r' or 'R' to roll the dice
  - r
  - 1
  - r
  - 2
  - r
  - expect: |
      Bob, you have lost your turn.
      Your score for round 1 is 2. Your total score is 2.
      Round 1: [ X ] [ X ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]
      Cy, please enter 'r' or 'R' to roll the dice
  - r
  - expect: |
      Cy, you have lost your turn.
      Your score for round 1 is 0. Your total score is 0.
      Round 1: [ X ] [ X ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]
      Ann, please enter 'r' or 'R' to roll the dice
  - r
  - 3
  - r
  - expect: |
      Your score for round 1 is 1. Your total score is 1.
      Round 2: [ X ] [ X ] [ X ] [ 4 ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]
      Bob, please enter 'r' or 'R' to roll the dice
  - r
  - expect: |
      Your score for round 2 is 0. Your total score is 2.
      Cy, please enter 'r' or 'R' to roll the dice
  - r
  - 8
  - r
  - expect: |
      Your score for round 2 is 1. Your total score is 1.
      Ann, please enter 'r' or 'R' to roll the dice
