# Full House is 25 for three of one face and two of another. Five alike, or four and one, are none.
game: yahtzee
rolls: [[2, 5, 2, 5, 2], [3, 3, 3, 3, 3], [3, 3, 3, 3, 1]]
inputs:
  - Ann, Bob, Cy
  - full house
  - expect: Ann scores 25 points in Full House
  - full house
  - expect: Bob cancels Full House
  - full house
  - expect: Cy cancels Full House
