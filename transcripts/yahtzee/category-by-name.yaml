# A category is named in any letter case, or by a beginning that fits one open category: once Fours
# is filled, four is enough.
game: yahtzee
rolls: [[2, 2, 3, 3, 3], [4, 4, 4, 1, 2], [6, 6, 6, 6, 1], [1, 2, 3, 4, 5]]
inputs:
  - Ann
  - " FULL house "
  - expect: Ann scores 25 points in Full House
  - fours
  - expect: Ann scores 12 points in Fours
  - four
  - expect: Ann scores 25 points in Four of a Kind
  - skip
  - l
  - expect: Ann scores 40 points in Large Straight
