version: 1
game: liars-dice
set: {wild: false}
seed: 2
rng: chacha8
players: [Ann, bot:greedy]
inputs:
  - x
  - 2 1
  - played: liar
  - played: 1 1
  - liar
