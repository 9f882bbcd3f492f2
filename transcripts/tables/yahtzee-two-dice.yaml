# The examples in prompts and refusals are ones that the game's own dice allow.
game: yahtzee
set: {dice: 2, sides: 4}
rolls: [1, 4]
inputs:
  - Ann,
  - expect: Please put commas only between names.
  - Ann
  - expect: Re-roll (2, keep 4, all)
  - 3
  - expect: Positions are 1 and 2
  - keep 14
  - expect: Give the faces with spaces between, like keep 4.
  - keep all
  - expect: To keep all, enter skip.
  - keep 4
