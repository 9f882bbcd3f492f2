# With `doubling`, four alike are worth twice three. With `last_turn`, the target does not end the game at once.
game: farkle
set: {target: 400, doubling: true, last_turn: true}
players: [Ann, Bob]
rolls: [[2, 2, 2, 2, 3, 4], [2, 2, 3, 3, 4, 6]]
inputs:
  - 2 2 2 2
  - bank
  - expect: Farkle!
  - expect: Ann wins with 400 points!
