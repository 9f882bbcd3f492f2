# keep-pace and hold-at-20 play a whole game. The snapshot pins every move.
game: pig
seed: 1
players: [bot:keep-pace, bot:hold-at-20]
inputs:
  - expect: keep-pace wins with 105 points!
