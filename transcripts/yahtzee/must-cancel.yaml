# When no open category scores after the last roll, the game says that one must be cancelled.
game: yahtzee
rolls: [
  [1, 1, 1, 2, 3], [2, 2, 2, 5, 6], [3, 3, 3, 4, 6], [4, 4, 4, 1, 2], [5, 5, 5, 1, 3],
  [6, 6, 6, 2, 4], [3, 3, 3, 5, 2], [6, 4, 6, 6, 6], [2, 5, 2, 5, 2], [4, 2, 1, 2, 3],
  [6, 6, 5, 3, 1], [1, 1, 2, 2, 6], [1, 1, 2, 2, 6],
  ]
inputs:
  - Ann
  - ones
  - twos
  - threes
  - fours
  - fives
  - sixes
  - three of a kind
  - four of a kind
  - full house
  - small straight
  - chance
  - skip
  - expect: must be cancelled
  - 12
  - expect: Ann cancels Yahtzee
  - large
  - expect: |
      Ann cancels Large Straight
      Ann wins with 218 points
