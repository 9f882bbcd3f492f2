# Without forced rolls the dice come from the seed: 42 gives 1 3, then 1 2.
game: tiles
seed: 42
rng: chacha8
inputs:
  - single
  - Ann
  - r
  - expect: "First Die: 1 Second Die: 3 Sum: 4"
  - 4
  - r
  - expect: "First Die: 1 Second Die: 2 Sum: 3"
