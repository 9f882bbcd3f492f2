version: 1
game: yahtzee
seed: 3
rng: chacha8
players: [Ann, bot:yahtzee-basic]
inputs:
  - 3 4 5
  - chance
  - played: keep 2 3 4 5
  - played: keep 2 3 4 5
  - played: Small Straight
  - ones
  - played: keep 6 6
  - played: keep 6 6
  - played: Four of a Kind
