# A lone player with a tile still open after ten rounds loses, even with eight points.
game: tiles
rolls: [
  [1, 1], [2, 2], [3, 3], [4, 4], [5, 5], [6, 6], [4, 3], [5, 3], [1, 1], [1, 1], [1, 1],
  [1, 1], [1, 1], [1, 1], [1, 1], [1, 1], [1, 1], [1, 1],
  ]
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
  - expect: Your score for round 1 is 8. Your total score is 8.
  - r
  - r
  - r
  - r
  - r
  - r
  - r
  - r
  - expect: |
      Round 10: [ X ] [ X ] [ X ] [ X ] [ X ] [ X ] [ X ] [ X ] [ 9 ]
      Ann, please enter 'r' or 'R' to roll the dice
  - r
  - expect: |
      Your score for round 10 is 0. Your total score is 8.
      Ann loses
      Main Menu: Please type your selection!
  - quit
