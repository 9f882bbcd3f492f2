# Five alike are no full house, three are not four, and each straight is one exact hand.
game: yacht
players: [Ann]
rolls:
  - [5, 5, 5, 5, 5]
  - [5, 5, 5, 1, 2]
  - [2, 3, 4, 5, 6]
  - [1, 2, 3, 4, 5]
inputs:
  - full house
  - four of
  - little
  - big
  - expect: Round 5 of 12
  - expect: "Total: 0"
