# monte-carlo and greedy play a whole game with two-sided dice. The snapshot pins every move.
game: yacht
set: {sides: 2, rolls: 2}
seed: 1
players: [bot:monte-carlo, bot:greedy]
inputs:
  - expect: greedy wins with 84 points!
