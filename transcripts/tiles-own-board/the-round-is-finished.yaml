# Clearing a board ends the turn but not the round, so the second player can still tie.
game: tiles-own-board
set: {tiles: 1}
players: [Ann, Bob]
rolls: [1, [1, 4], [3, 1]]
inputs:
  - r
  - 1
  - expect: Bob, please enter 'r' or 'R' to roll the dice
  - r
  - 1
  - expect: Ann and Bob share the win
