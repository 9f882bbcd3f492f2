# A word that fits no category, or several open ones, is refused, and the turn goes on.
game: yahtzee
rolls: [[2, 2, 3, 3, 3]]
inputs:
  - Ann
  - pair
  - f
  - three
  - fu
  - expect: Ann scores 25 points in Full House
