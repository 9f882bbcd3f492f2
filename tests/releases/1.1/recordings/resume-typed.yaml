version: 1
game: pig
seed: 414793423
rng: chacha8
dice: typed
rolls: [4, 6, 3, 1]
players: [Ann, Bob]
inputs:
  - r
  - h
  - r
