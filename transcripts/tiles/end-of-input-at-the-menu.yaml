# The end of the input at the menu ends the program.
game: tiles
inputs:
  - expect: "Main Menu: Please type your selection!"
  - eof: true
