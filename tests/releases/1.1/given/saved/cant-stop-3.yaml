version: 1
game: cant-stop
seed: 5
rng: chacha8
players: [Ann, bot:greedy]
inputs:
  - 4 12
  - roll
  - 2 4
  - stop
  - played: 4 9
  - played: roll
  - played: 2
  - played: roll
