# With its upper category filled, it must go in a lower one: fixed points are paid, the others score as usual.
game: yahtzee-official
players: [Ann]
rolls:
  - [4, 4, 1, 2, 3]
  - [4, 4, 4, 4, 4]
  - [4, 4, 4, 4, 4]
  - [4, 4, 4, 4, 4]
  - [4, 4, 4, 4, 4]
  - [4, 4, 4, 4, 4]
inputs:
  - fours
  - yahtzee
  - expect: Ann scores 50 points in Yahtzee.
  - ones
  - expect: this Yahtzee must go in a lower category.
  - full house
  - expect: Ann scores 25 points in Full House.
  - expect: Ann earns a Yahtzee bonus of 100!
  - small
  - expect: Ann scores 30 points in Small Straight.
  - large
  - expect: Ann scores 40 points in Large Straight.
  - three of
  - expect: Ann scores 20 points in Three of a Kind.
  - expect: "Total: 573"
