# Names may be long or in any alphabet, and a repeated one gets a number. The standings still line
# up.
game: yahtzee
rolls: [[1, 2, 3, 4, 6], [6, 6, 5, 5, 4], [1, 1, 2, 2, 3], [1, 2, 3, 4, 6]]
inputs:
  - Zoë, 山田太郎, Bartholomew Featherstonehaugh, Zoë
  - chance
  - expect: Zoë scores 16 points in Chance
  - chance
  - expect: 山田太郎 scores 26 points in Chance
  - chance
  - expect: Bartholomew Featherstonehaugh scores 9 points in Chance
  - chance
  - expect: Zoë 2 scores 16 points in Chance
