version: 1
game: ur
set: {pieces: 2}
seed: 4
rng: chacha8
players: [bot:random, bot:greedy]
inputs:
  - played: 2
  - played: 0
  - played: 6
  - played: 0
  - played: 1
  - played: 1
  - played: 10
  - played: 3
  - played: 13
  - played: 0
  - played: 2
  - played: 3
  - played: 4
  - played: 5
  - played: 7
  - played: 8
  - played: 9
  - expect: greedy wins with 2 points!
