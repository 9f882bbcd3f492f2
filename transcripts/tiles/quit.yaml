# The menu offers one to three players, and quit ends the program.
game: tiles
inputs:
  - expect: |
      Game of Tiles
      Main Menu: Please type your selection!
      Single Player [single]
      Two Players [two]
      Three Players [three]
      Quit [quit]
  - quit
