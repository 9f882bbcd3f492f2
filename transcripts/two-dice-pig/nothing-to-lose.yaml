# A wipeout takes nothing from a player who has nothing.
game: two-dice-pig
players: [Ann, Bob]
rolls: [[1, 1], [2, 3]]
inputs:
  - expect: Wipeout! Ann stays on 0.
