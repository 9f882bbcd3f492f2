# yahtzee-basic plays a whole game. The snapshot pins every move.
game: yahtzee-official
seed: 1
players: [bot:yahtzee-basic]
inputs:
  - expect: yahtzee-basic wins with 265 points!
