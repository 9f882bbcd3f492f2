# Tiles that do not add up, a tile named twice, a shut tile and a wrong number of dice are refused.
game: shut-the-box
set: {tiles: 7}
players: [Ann]
rolls: [[6, 1], [3, 5]]
inputs:
  - r
  - 1 2
  - expect: Tiles 1 and 2 do not match the dice.
  - 6
  - expect: Please enter one of
  - 7
  - r
  - expect: Please enter 1 or 2.
  - 3
  - expect: Please enter 1 or 2.
  - 2
  - 4 4
  - expect: Tile 4 can be covered only once.
  - 1 7
  - expect: already covered
  - 3 5
  - expect: "[ 1 ] [ 2 ] [ X ] [ 4 ] [ X ] [ 6 ] [ X ]"
