# Yahtzee is 50 for five alike, whatever the face.
game: yahtzee
rolls: [[1, 1, 1, 1, 1], [6, 6, 6, 6, 5]]
inputs:
  - Ann, Bob
  - yahtzee
  - expect: Ann scores 50 points in Yahtzee
  - yahtzee
  - expect: Bob cancels Yahtzee
