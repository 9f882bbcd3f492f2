# A name is asked for again if it is empty, is over 64 characters, holds a control character or
# begins with a slash.
game: tiles
inputs:
  - single
  - ""
  - expect: Player 1, please enter your name
  - nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn
  - expect: Player 1, please enter your name
  - "Ann\tLee"
  - expect: Player 1, please enter your name
  - /undo
  - expect: Player 1, please enter your name
  - Ann Lee
  - expect: Ann Lee, please enter 'r' or 'R' to roll the dice
