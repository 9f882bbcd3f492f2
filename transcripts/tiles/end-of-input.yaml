# The end of the input ends the program quietly, in the middle of a game too.
game: tiles
rolls: [[3, 4]]
inputs:
  - single
  - Ann
  - r
  - expect: Ann, please enter the number of the tile that you would like to cover
  - eof: true
