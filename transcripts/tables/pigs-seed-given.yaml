# With `seed`, Pass the Pigs asks only for the number of players.
game: pigs
seed: 2022
inputs:
  - 2
  - expect: Wilbur wins with 100 points!
