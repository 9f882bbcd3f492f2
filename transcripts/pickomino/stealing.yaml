# A tile is taken, stolen, and lost in a bust, which also turns the highest tile over.
game: pickomino
set: {dice: 2, lowest: 9, tiles: 3}
players: [Ann, Bob]
rolls: [[worm, worm], [worm, worm], [1, 1], [2, 2], [4, worm], [4]]
inputs:
  - expect: Ann takes tile 10.
  - steal
  - expect: Bob takes tile 10.
  - expect: Bob busts.
  - worm
  - expect: Ann takes tile 9.
