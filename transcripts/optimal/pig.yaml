# `optimal` holds by both scores: far behind, it rolls on with 34 points at stake.
game: pig
seed: 3
rng: chacha8
players: [bot:optimal, bot:optimal]
inputs:
  - expect: Bust! optimal 2 loses 34 points and stays on 54.
  - expect: optimal wins with 102 points!
