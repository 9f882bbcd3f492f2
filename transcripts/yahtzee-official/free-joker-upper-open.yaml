# Under the free joker any category may be chosen, but the dice are no joker while their upper one is open.
game: yahtzee-official
set: {joker: free}
players: [Ann]
rolls:
  - [4, 4, 4, 4, 4]
  - [4, 4, 4, 4, 4]
  - [4, 4, 4, 4, 4]
inputs:
  - yahtzee
  - expect: Ann scores 50 points in Yahtzee.
  - large
  - expect: Ann earns a Yahtzee bonus of 100!
  - expect: "Total: 150"
  - fours
  - expect: Ann scores 20 points in Fours.
  - expect: Ann earns a Yahtzee bonus of 100!
