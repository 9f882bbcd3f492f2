# Any tiles that add up to the roll may be shut. With 7, 8 and 9 gone, one die may be rolled.
game: shut-the-box
players: [Ann]
rolls: [[6, 3], [6, 2], [6, 1], [6, 6], [4], [2, 3]]
inputs:
  - r
  - expect: "You can cover: 1 2 6 | 1 3 5 | 1 8 | 2 3 4 | 2 7 | 3 6 | 4 5 | 9"
  - 9
  - r
  - 8
  - r
  - 7
  - expect: how many dice you would like to roll (1 or 2)
  - 2
  - 6 5 1
  - 1
  - expect: "Die: 4"
  - 4
  - 2
  - 3,2
  - expect: Your total score is 45.
