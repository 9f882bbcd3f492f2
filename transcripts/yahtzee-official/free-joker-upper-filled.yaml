# With its upper category filled, a free joker pays fixed points, and may also cancel an upper category.
game: yahtzee-official
set: {joker: free}
players: [Ann]
rolls:
  - [4, 4, 1, 2, 3]
  - [4, 4, 4, 4, 4]
  - [4, 4, 4, 4, 4]
  - [4, 4, 4, 4, 4]
  - [4, 4, 4, 4, 4]
inputs:
  - fours
  - yahtzee
  - expect: Ann scores 50 points in Yahtzee.
  - large
  - expect: Ann scores 40 points in Large Straight.
  - expect: Ann earns a Yahtzee bonus of 100!
  - chance
  - expect: Ann scores 20 points in Chance.
  - ones
  - expect: Ann earns a Yahtzee bonus of 100!
  - expect: "Total: 418"
