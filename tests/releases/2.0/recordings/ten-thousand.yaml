version: 1
game: ten-thousand
set: {target: 2000}
seed: 6
rng: chacha8
players: [bot:greedy, bot:random]
inputs:
  - played: 1 2 3 4 5 6
  - played: bank
  - played: 3 3 3
  - played: bank
  - played: 5
  - played: 5 5 5
  - played: bank
  - played: 5
  - played: 5
  - played: 5 5
  - played: 5
  - played: 1 5
  - played: 1 5
  - expect: greedy wins with 2100 points!
