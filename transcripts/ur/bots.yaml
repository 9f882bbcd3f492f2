# A whole game between bots.
game: ur
set: {pieces: 2}
seed: 1
players: [bot:random, bot:random]
inputs:
  - expect: "Final standings:"
