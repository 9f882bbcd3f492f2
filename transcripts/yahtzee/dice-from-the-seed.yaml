# Without forced rolls the dice come from the seed: 42 gives 1 3 1 2 3, then 3 4.
game: yahtzee
seed: 42
rng: chacha8
inputs:
  - Ann
  - expect: "[ 1 ] [ 3 ] [ 1 ] [ 2 ] [ 3 ]"
  - 1 3
  - expect: "[ 3 ] [ 3 ] [ 4 ] [ 2 ] [ 3 ]"
