# With every lower category filled too, it must cancel an upper one, and still earns 100.
game: yahtzee-official
players: [Ann]
rolls:
  - [4, 4, 1, 2, 3]
  - [4, 4, 4, 4, 4]
  - [1, 2, 2, 4, 6]
  - [1, 2, 2, 4, 6]
  - [1, 2, 2, 4, 6]
  - [1, 2, 2, 4, 6]
  - [1, 2, 2, 4, 6]
  - [1, 2, 2, 4, 6]
  - [4, 4, 4, 4, 4]
inputs:
  - fours
  - yahtzee
  - expect: Ann scores 50 points in Yahtzee.
  - three of
  - four of
  - full
  - small
  - large
  - chance
  - sixes
  - expect: Ann cancels Sixes.
  - expect: Ann earns a Yahtzee bonus of 100!
  - expect: "Total: 173"
