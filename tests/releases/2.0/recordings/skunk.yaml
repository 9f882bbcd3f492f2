version: 1
game: skunk
seed: 3
rng: chacha8
players: [bot:random, bot:greedy, bot:random]
inputs:
  - played: stand
  - played: sit
  - played: sit
  - played: sit
  - played: sit
  - played: sit
  - played: stand
  - played: stand
  - played: sit
  - played: stand
  - played: sit
  - played: sit
  - played: stand
  - played: sit
  - played: sit
  - played: sit
  - played: stand
  - expect: random wins with 47 points!
