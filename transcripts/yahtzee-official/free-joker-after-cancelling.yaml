# After a cancelled Yahtzee category the free joker works, without a bonus.
game: yahtzee-official
set: {joker: free}
players: [Ann]
rolls:
  - [4, 4, 1, 2, 3]
  - [1, 2, 2, 4, 6]
  - [4, 4, 4, 4, 4]
inputs:
  - fours
  - yahtzee
  - small
  - expect: Ann scores 30 points in Small Straight.
  - expect: "Total: 38"
