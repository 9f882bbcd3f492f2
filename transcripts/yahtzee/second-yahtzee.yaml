# A second Yahtzee earns no bonus and is no joker: it scores as any other dice do.
game: yahtzee
rolls: [[4, 4, 4, 4, 4], [4, 4, 4, 4, 4], [4, 4, 4, 4, 4]]
inputs:
  - Ann
  - yahtzee
  - expect: Ann scores 50 points in Yahtzee
  - fours
  - expect: Ann scores 20 points in Fours
  - large straight
  - expect: Ann cancels Large Straight
