# Four alike are not two pairs, five alike no full house, and each straight is one exact hand.
game: yatzy
players: [Ann]
rolls:
  - [5, 5, 5, 5, 1]
  - [5, 5, 5, 5, 5]
  - [2, 3, 4, 5, 6]
  - [1, 2, 3, 4, 5]
  - [1, 2, 3, 4, 6]
inputs:
  - two pairs
  - full house
  - small
  - large
  - one pair
  - expect: Round 6 of 15
  - expect: "Total: 0"
