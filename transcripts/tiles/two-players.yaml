# Two players: Andy starts, covers two tiles, and loses his turn on a roll that covers nothing.
game: tiles
rolls: [2, [1, 2], [3, 3], [3, 3]]
inputs:
  - two
  - Susan
  - Andy
  - expect: Andy, please enter 'r' or 'R' to roll the dice
  - r
  - expect: "First Die: 1 Second Die: 2 Sum: 3"
  - 3
  - r
  - 6
  - r
  - expect: |
      Andy, you have lost your turn.
      Your score for round 1 is 2. Your total score is 2.
      Susan, please enter 'r' or 'R' to roll the dice
