# While the Yahtzee category is open, five alike may go anywhere and are no joker.
game: yahtzee-official
players: [Ann]
rolls:
  - [4, 4, 1, 2, 3]
  - [4, 4, 4, 4, 4]
  - [5, 5, 5, 5, 5]
inputs:
  - fours
  - full house
  - expect: "Total: 8"
  - chance
  - expect: Ann scores 25 points in Chance.
  - expect: "Total: 33"
