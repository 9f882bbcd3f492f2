# Two of `optimal` share a board, each playing to win. The snapshot pins every move.
game: tiles
seed: 1
rng: chacha8
players: [bot:optimal, bot:optimal]
inputs:
  - expect: optimal 2 wins with 8 points!
