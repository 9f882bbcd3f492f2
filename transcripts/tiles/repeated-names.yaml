# A name that is already at the table gets a number.
game: tiles
rolls: [3]
inputs:
  - three
  - Ann
  - Ann
  - Ann
  - expect: Ann 3, please enter 'r' or 'R' to roll the dice
