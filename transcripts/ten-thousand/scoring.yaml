# The opening, a straight, three pairs, four alike, and the others' last turn.
game: ten-thousand
set: {target: 2000}
players: [Ann, Bob]
rolls: [[1, 2, 3, 3, 4, 6], [2, 3, 4, 6, 6], [1, 2, 3, 4, 5, 6], [2, 2, 3, 3, 4, 4], [6, 6, 6, 6, 6, 2]]
inputs:
  - expect: You have 100 of the 1000 that you need to open.
  - 1 2 3 4 5 6
  - roll
  - bank
  - expect: Bob banks 2250
  - 6 6 6 6 6
  - bank
  - expect: Ann wins with 2400 points!
