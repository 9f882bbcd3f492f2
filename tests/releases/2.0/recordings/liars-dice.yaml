version: 1
game: liars-dice
set: {dice: 2}
seed: 1
rng: chacha8
players: [bot:random, bot:greedy, bot:random]
inputs:
  - played: 4 3
  - played: liar
  - played: 1 4
  - played: liar
  - played: 1 2
  - played: 1 6
  - played: liar
  - played: 1 2
  - played: 2 6
  - played: liar
  - played: 2 5
  - played: liar
  - expect: greedy wins with 1 point!
