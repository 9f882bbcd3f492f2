# Only r rolls the dice. Anything else, quit included, is refused and rolls nothing.
game: tiles
rolls: [[3, 4]]
inputs:
  - single
  - Ann
  - roll
  - expect: Ann, please enter 'r' or 'R' to roll the dice
  - ""
  - expect: Ann, please enter 'r' or 'R' to roll the dice
  - 7
  - expect: Ann, please enter 'r' or 'R' to roll the dice
  - quit
  - expect: Ann, please enter 'r' or 'R' to roll the dice
  - r
  - expect: "First Die: 3 Second Die: 4 Sum: 7"
