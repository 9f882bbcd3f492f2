# Covering the last tile ends the game, but the most points win it: Bob covers it, and Ann wins.
game: tiles
rolls: [1, [1, 1], [2, 2], [3, 3], [4, 4], [5, 5], [1, 1], [6, 6], [4, 3], [5, 3], [6, 3]]
inputs:
  - two
  - Ann
  - Bob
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
  - expect: |
      Your score for round 1 is 5. Your total score is 5.
      Bob, please enter 'r' or 'R' to roll the dice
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
      Ann wins
      Main Menu: Please type your selection!
  - quit
