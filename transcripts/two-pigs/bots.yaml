# Each bot that plays Pigs, at one table. The snapshot pins every move.
game: two-pigs
set: {target: 60}
seed: 1
players: [bot:greedy, bot:monte-carlo, bot:keep-pace, bot:hold-at-20, bot:random]
inputs:
  - expect: monte-carlo wins with 61 points!
