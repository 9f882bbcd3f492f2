# Ones to Sixes each score the sum of the dice with that face.
game: yahtzee
rolls: [
  [1, 2, 3, 4, 5], [2, 2, 3, 4, 5], [3, 3, 3, 4, 5], [4, 4, 4, 4, 5], [5, 5, 5, 5, 5],
  [6, 1, 6, 2, 6],
  ]
inputs:
  - Ann
  - ones
  - expect: Ann scores 1 point in Ones
  - twos
  - expect: Ann scores 4 points in Twos
  - threes
  - expect: Ann scores 9 points in Threes
  - fours
  - expect: Ann scores 16 points in Fours
  - fives
  - expect: Ann scores 25 points in Fives
  - sixes
  - expect: Ann scores 18 points in Sixes
