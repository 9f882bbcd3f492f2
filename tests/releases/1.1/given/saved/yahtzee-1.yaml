version: 1
game: yahtzee
seed: 3
rng: chacha8
players: [Ann, bot:yahtzee-basic]
inputs:
  - 3 4 5
