version: 1
game: liars-dice
set: {dice: 1, wild: false}
seed: 9
rng: chacha8
players: [bot:optimal, bot:optimal]
inputs:
  - played: 1 1
  - played: 1 3
  - played: liar
  - expect: optimal 2 wins with 1 point!
