# Three of a Kind is the sum of all the dice, given three or more alike. Two pairs are not enough.
game: yahtzee
rolls: [[3, 5, 3, 2, 3], [2, 2, 2, 2, 6], [5, 5, 6, 6, 1]]
inputs:
  - Ann, Bob, Cy
  - three of a kind
  - expect: Ann scores 16 points in Three of a Kind
  - three of a kind
  - expect: Bob scores 14 points in Three of a Kind
  - three of a kind
  - expect: Cy cancels Three of a Kind
