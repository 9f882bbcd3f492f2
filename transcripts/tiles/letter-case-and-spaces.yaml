# Spaces around an input are dropped, and its letter case does not matter.
game: tiles
rolls: [1, [2, 3]]
inputs:
  - "  TWO "
  - " Ann  "
  - Bob
  - expect: Ann, please enter 'r' or 'R' to roll the dice
  - " R"
  - expect: "First Die: 2 Second Die: 3 Sum: 5"
  - " 5 "
  - expect: "Round 1: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ X ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]"
