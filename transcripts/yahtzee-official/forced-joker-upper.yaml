# A further Yahtzee must go in its own upper category while that is open, and earns 100.
game: yahtzee-official
players: [Ann]
rolls:
  - [4, 4, 4, 4, 4]
  - [4, 4, 4, 4, 4]
inputs:
  - yahtzee
  - expect: Ann scores 50 points in Yahtzee.
  - chance
  - expect: this Yahtzee must go in Fours.
  - fives
  - expect: this Yahtzee must go in Fours.
  - fours
  - expect: Ann scores 20 points in Fours.
  - expect: Ann earns a Yahtzee bonus of 100!
