# At a table that is not solved, `optimal` is a wrong input at the name prompt.
game: tiles
inputs:
  - three
  - bot:optimal
  - expect: not for so many players
  - Ann
