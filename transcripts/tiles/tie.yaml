# Players with the same highest score share the win.
game: tiles
rolls: [1, [1, 1], [2, 2], [3, 3], [4, 4], [1, 1], [5, 5], [1, 1], [6, 6], [4, 3], [5, 3], [6, 3]]
inputs:
  - three
  - Ann
  - Bob
  - Cy
  - r
  - 1
  - r
  - 2
  - r
  - 3
  - r
  - 4
  - r
  - expect: |
      Your score for round 1 is 4. Your total score is 4.
      Bob, please enter 'r' or 'R' to roll the dice
  - r
  - 5
  - r
  - expect: |
      Your score for round 1 is 1. Your total score is 1.
      Cy, please enter 'r' or 'R' to roll the dice
  - r
  - 6
  - r
  - 7
  - r
  - 8
  - r
  - 9
  - expect: |
      Your score for round 1 is 4. Your total score is 4.
      tie
      Ann
      Cy
      Main Menu: Please type your selection!
  - quit
