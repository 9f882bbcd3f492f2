version: 1
game: pickomino
set: {tiles: 4}
seed: 5
rng: chacha8
players: [bot:greedy, bot:random]
inputs:
  - played: worm
  - played: 5
  - played: 4
  - played: take
  - played: 2
  - played: 3
  - played: 5
  - played: take
  - played: 3
  - played: 4
  - played: worm
  - played: take
  - played: 2
  - played: 3
  - expect: greedy wins!
