# Anything that is not on the menu is refused, and the menu is shown again.
game: tiles
inputs:
  - four
  - expect: "Main Menu: Please type your selection!"
  - 2
  - expect: "Main Menu: Please type your selection!"
  - ""
  - expect: "Main Menu: Please type your selection!"
  - single
  - expect: Player 1, please enter your name
