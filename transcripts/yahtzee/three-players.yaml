# A whole game for three. The first named starts, each has a card of their own, and the highest
# total wins.
game: yahtzee
rolls: [
  [2, 3, 4, 5, 6], [6, 6, 5, 3, 1], [1, 1, 4, 2, 3], [2, 2, 4, 5, 6], [4, 4, 4, 4, 4],
  [2, 2, 2, 5, 6], [3, 3, 4, 5, 6], [6, 2, 5, 3, 4], [3, 3, 3, 4, 6], [4, 4, 1, 5, 6],
  [4, 2, 1, 2, 3], [4, 4, 4, 1, 2], [5, 5, 1, 2, 6], [2, 5, 2, 5, 2], [5, 5, 5, 1, 3],
  [6, 6, 1, 2, 3], [6, 4, 6, 6, 6], [6, 6, 6, 2, 4], [1, 1, 1, 2, 3], [3, 3, 3, 5, 2],
  [3, 3, 3, 5, 2], [1, 1, 2, 2, 3], [6, 6, 6, 2, 4], [6, 4, 6, 6, 6], [1, 1, 2, 2, 2],
  [5, 5, 5, 1, 3], [2, 5, 2, 5, 2], [1, 2, 3, 4, 6], [4, 4, 4, 1, 2], [4, 2, 1, 2, 3],
  [1, 2, 3, 4, 6], [3, 3, 3, 4, 6], [6, 2, 5, 3, 4], [1, 2, 3, 4, 6], [2, 2, 2, 5, 6],
  [4, 4, 4, 4, 4], [1, 2, 3, 4, 6], [1, 1, 1, 2, 3], [6, 6, 5, 3, 1],
  ]
inputs:
  - Ann, Bob, Cy
  - ones
  - expect: Ann cancels Ones
  - chance
  - expect: Bob scores 21 points in Chance
  - ones
  - expect: Cy scores 2 points in Ones
  - twos
  - expect: Ann scores 4 points in Twos
  - yahtzee
  - expect: Bob scores 50 points in Yahtzee
  - twos
  - expect: Cy scores 6 points in Twos
  - threes
  - expect: Ann scores 6 points in Threes
  - large straight
  - expect: Bob scores 40 points in Large Straight
  - threes
  - expect: Cy scores 9 points in Threes
  - fours
  - expect: Ann scores 8 points in Fours
  - small straight
  - expect: Bob scores 30 points in Small Straight
  - fours
  - expect: Cy scores 12 points in Fours
  - fives
  - expect: Ann scores 10 points in Fives
  - full house
  - expect: Bob scores 25 points in Full House
  - fives
  - expect: Cy scores 15 points in Fives
  - sixes
  - expect: Ann scores 12 points in Sixes
  - four of a kind
  - expect: Bob scores 28 points in Four of a Kind
  - sixes
  - expect: Cy scores 18 points in Sixes
  - three of a kind
  - expect: Ann scores 8 points in Three of a Kind
  - three of a kind
  - expect: Bob scores 16 points in Three of a Kind
  - three of a kind
  - expect: Cy scores 16 points in Three of a Kind
  - four of a kind
  - expect: Ann cancels Four of a Kind
  - sixes
  - expect: Bob scores 18 points in Sixes
  - four of a kind
  - expect: Cy scores 28 points in Four of a Kind
  - full house
  - expect: Ann scores 25 points in Full House
  - fives
  - expect: Bob scores 15 points in Fives
  - full house
  - expect: Cy scores 25 points in Full House
  - small straight
  - expect: Ann scores 30 points in Small Straight
  - fours
  - expect: Bob scores 12 points in Fours
  - small straight
  - expect: Cy scores 30 points in Small Straight
  - large straight
  - expect: Ann cancels Large Straight
  - threes
  - expect: Bob scores 9 points in Threes
  - large straight
  - expect: Cy scores 40 points in Large Straight
  - yahtzee
  - expect: Ann cancels Yahtzee
  - twos
  - expect: Bob scores 6 points in Twos
  - yahtzee
  - expect: Cy scores 50 points in Yahtzee
  - chance
  - expect: Ann scores 16 points in Chance
  - ones
  - expect: Bob scores 3 points in Ones
  - chance
  - expect: |
      Cy scores 21 points in Chance
      Bob wins with 308 points
