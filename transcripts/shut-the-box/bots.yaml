# Each bot that plays Tiles, at one table. The snapshot pins every move.
game: shut-the-box
seed: 1
players: [bot:greedy, bot:monte-carlo, bot:random]
inputs:
  - expect: monte-carlo wins with 45 points!
