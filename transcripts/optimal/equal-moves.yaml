# Of equally good moves `optimal` takes the first listed. These dice never cover the 7, so the
# game is lost whatever it covers.
game: tiles
set: {tiles: 7, sides: 3, rounds: 1}
players: [bot:optimal]
rolls: [[2, 3], [1, 1], [1, 1]]
inputs:
  - expect: "[ 1 ] [ X ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ 7 ]"
