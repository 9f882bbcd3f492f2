# monte-carlo and greedy play a whole game. The snapshot pins every move.
game: tiles-own-board
seed: 1
players: [bot:monte-carlo, bot:greedy]
inputs:
  - expect: monte-carlo wins with 9 points!
