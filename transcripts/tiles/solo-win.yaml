# A lone player wins by covering all nine tiles, and the game ends at once.
game: tiles
rolls: [[1, 1], [2, 2], [3, 3], [4, 4], [1, 1], [5, 5], [6, 6], [4, 3], [5, 3], [6, 3]]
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
  - expect: |
      Your score for round 1 is 4. Your total score is 4.
      Round 2: [ X ] [ X ] [ X ] [ X ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]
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
      Your score for round 2 is 5. Your total score is 9.
      Ann wins
      Main Menu: Please type your selection!
  - quit
