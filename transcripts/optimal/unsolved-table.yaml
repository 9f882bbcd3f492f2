# At a table that is not solved, `optimal` is a wrong input at the name prompt.
game: tiles
inputs:
  - three
  - bot:optimal
  - expect: Tiles is solved for one seat, and for two on a shared board
  - Ann
