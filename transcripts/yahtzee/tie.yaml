# Players with the same highest total share the win.
game: yahtzee
rolls: [
  [1, 1, 1, 2, 3], [6, 6, 5, 3, 1], [2, 2, 2, 5, 6], [4, 4, 4, 4, 4], [3, 3, 3, 4, 6],
  [6, 2, 5, 3, 4], [4, 4, 4, 1, 2], [4, 2, 1, 2, 3], [5, 5, 5, 1, 3], [2, 5, 2, 5, 2],
  [6, 6, 6, 2, 4], [6, 4, 6, 6, 6], [3, 3, 3, 5, 2], [3, 3, 3, 5, 2], [6, 4, 6, 6, 6],
  [6, 6, 6, 2, 4], [2, 5, 2, 5, 2], [5, 5, 5, 1, 3], [4, 2, 1, 2, 3], [4, 4, 4, 1, 2],
  [6, 2, 5, 3, 4], [3, 3, 3, 4, 6], [4, 4, 4, 4, 4], [2, 2, 2, 5, 6], [6, 6, 5, 3, 1],
  [1, 1, 1, 2, 3],
  ]
inputs:
  - Ann, Bob
  - ones
  - expect: Ann scores 3 points in Ones
  - chance
  - expect: Bob scores 21 points in Chance
  - twos
  - expect: Ann scores 6 points in Twos
  - yahtzee
  - expect: Bob scores 50 points in Yahtzee
  - threes
  - expect: Ann scores 9 points in Threes
  - large straight
  - expect: Bob scores 40 points in Large Straight
  - fours
  - expect: Ann scores 12 points in Fours
  - small straight
  - expect: Bob scores 30 points in Small Straight
  - fives
  - expect: Ann scores 15 points in Fives
  - full house
  - expect: Bob scores 25 points in Full House
  - sixes
  - expect: Ann scores 18 points in Sixes
  - four of a kind
  - expect: Bob scores 28 points in Four of a Kind
  - three of a kind
  - expect: Ann scores 16 points in Three of a Kind
  - three of a kind
  - expect: Bob scores 16 points in Three of a Kind
  - four of a kind
  - expect: Ann scores 28 points in Four of a Kind
  - sixes
  - expect: Bob scores 18 points in Sixes
  - full house
  - expect: Ann scores 25 points in Full House
  - fives
  - expect: Bob scores 15 points in Fives
  - small straight
  - expect: Ann scores 30 points in Small Straight
  - fours
  - expect: Bob scores 12 points in Fours
  - large straight
  - expect: Ann scores 40 points in Large Straight
  - threes
  - expect: Bob scores 9 points in Threes
  - yahtzee
  - expect: Ann scores 50 points in Yahtzee
  - twos
  - expect: Bob scores 6 points in Twos
  - chance
  - expect: Ann scores 21 points in Chance
  - ones
  - expect: |
      Bob scores 3 points in Ones
      tie
      Ann
      Bob
      308
