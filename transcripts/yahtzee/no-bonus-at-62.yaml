# 62 in the upper six earns no bonus: 62 + 210 = 272.
game: yahtzee
rolls: [
  [1, 1, 4, 2, 3], [2, 2, 2, 5, 6], [3, 3, 3, 4, 6], [4, 4, 4, 1, 2], [5, 5, 5, 1, 3],
  [6, 6, 6, 2, 4], [3, 3, 3, 5, 2], [6, 4, 6, 6, 6], [2, 5, 2, 5, 2], [4, 2, 1, 2, 3],
  [6, 2, 5, 3, 4], [4, 4, 4, 4, 4], [6, 6, 5, 3, 1],
  ]
inputs:
  - Ann
  - ones
  - expect: Ann scores 2 points in Ones
  - twos
  - expect: Ann scores 6 points in Twos
  - threes
  - expect: Ann scores 9 points in Threes
  - fours
  - expect: Ann scores 12 points in Fours
  - fives
  - expect: Ann scores 15 points in Fives
  - sixes
  - expect: Ann scores 18 points in Sixes
  - three of a kind
  - expect: Ann scores 16 points in Three of a Kind
  - four of a kind
  - expect: Ann scores 28 points in Four of a Kind
  - full house
  - expect: Ann scores 25 points in Full House
  - small straight
  - expect: Ann scores 30 points in Small Straight
  - large straight
  - expect: Ann scores 40 points in Large Straight
  - yahtzee
  - expect: Ann scores 50 points in Yahtzee
  - chance
  - expect: |
      Ann scores 21 points in Chance
      Ann wins with 272 points
