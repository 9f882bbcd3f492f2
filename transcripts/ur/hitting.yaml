# A rosette gives another roll, the middle one is safe, and elsewhere a piece is hit.
game: ur
set: {pieces: 1}
players: [Ann, Bob]
rolls: [[2, 2, 2, 2], [2, 2, 2, 2], [1, 1, 1, 1], [2, 2, 2, 2], [2, 2, 2, 2], [2, 1, 1, 1], [2, 2, 2, 1], [2, 2, 1, 1], [2, 1, 1, 1],
  [2, 2, 2, 1]]
inputs:
  - expect: Bob cannot move.
  - expect: Bob sends Ann's piece back.
