version: 1
game: liars-dice
set: {dice: 2}
seed: 11
rng: chacha8
players: [bot:../given/liars-dice.bot, bot:../given/liars-dice.bot]
run_bots: true
inputs:
  - played: 2 4
  - played: 3 3
  - played: liar
  - played: 1 4
  - played: 2 4
  - played: liar
  - expect: liars-dice wins with 2 points!
