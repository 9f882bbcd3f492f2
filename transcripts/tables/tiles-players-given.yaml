# With `players` there is no menu: the starter is still rolled for, and the dialogue ends with the
# one game.
game: tiles
players: [Ann, Bob]
rolls: [2, [1, 1], [2, 2], [3, 3], [4, 4], [5, 5], [6, 6], [4, 3], [5, 3], [6, 3]]
inputs:
  - expect: Bob, please enter 'r' or 'R' to roll the dice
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
  - expect: Bob wins with 9 points!
