version: 1
game: farkle
set: {target: 1000}
seed: 14
rng: chacha8
players: [bot:monte-carlo, bot:../given/first.rhai]
inputs:
  - played: 1 1 1
  - expect: monte-carlo wins with 1000 points!
