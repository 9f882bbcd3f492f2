# A cancelled Yahtzee category still forces the joker, but earns no bonus.
game: yahtzee-official
players: [Ann]
rolls:
  - [1, 2, 2, 4, 6]
  - [3, 3, 3, 3, 3]
  - [3, 3, 3, 3, 3]
inputs:
  - yahtzee
  - large
  - expect: this Yahtzee must go in Threes.
  - threes
  - expect: Ann scores 15 points in Threes.
  - large
  - expect: Ann scores 40 points in Large Straight.
  - expect: "Total: 55"
