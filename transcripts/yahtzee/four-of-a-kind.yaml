# Four of a Kind is the sum of all the dice, given four or five alike. A full house is not enough.
game: yahtzee
rolls: [[6, 6, 1, 6, 6], [2, 2, 2, 2, 2], [4, 4, 4, 3, 3]]
inputs:
  - Ann, Bob, Cy
  - four of a kind
  - expect: Ann scores 25 points in Four of a Kind
  - four of a kind
  - expect: Bob scores 10 points in Four of a Kind
  - four of a kind
  - expect: Cy cancels Four of a Kind
