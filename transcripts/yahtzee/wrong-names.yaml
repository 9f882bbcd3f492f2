# A line with no name, or with an empty name between its commas, is refused.
game: yahtzee
rolls: [[1, 2, 3, 4, 6]]
inputs:
  - ""
  - Ann,,Bob
  - Ann, Bob
  - expect: "[ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 6 ]"
  - chance
  - expect: Ann scores 16 points in Chance
