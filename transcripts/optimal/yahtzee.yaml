# `optimal` plays a whole game for the highest mean score. The snapshot pins every move.
game: yahtzee
seed: 3
rng: chacha8
players: [bot:optimal]
inputs:
  - expect: optimal wins with 261 points!
