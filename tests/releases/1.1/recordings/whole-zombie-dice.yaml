version: 1
game: zombie-dice
seed: 13
rng: chacha8
players: [bot:monte-carlo, bot:../given/first.rhai]
inputs:
  - played: roll
  - played: roll
  - played: stop
  - played: roll
  - played: roll
  - played: roll
  - played: roll
  - played: roll
  - played: stop
  - played: roll
  - played: roll
  - played: roll
  - played: roll
  - played: roll
  - played: stop
  - played: roll
  - played: stop
  - played: roll
  - played: roll
  - expect: monte-carlo wins with 13 points!
