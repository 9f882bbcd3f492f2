# Large Straight is 40 for five in a row, from 1 or from 2.
game: yahtzee
rolls: [[5, 3, 1, 4, 2], [6, 2, 5, 3, 4], [1, 3, 4, 5, 6]]
inputs:
  - Ann, Bob, Cy
  - large straight
  - expect: Ann scores 40 points in Large Straight
  - large straight
  - expect: Bob scores 40 points in Large Straight
  - large straight
  - expect: Cy cancels Large Straight
