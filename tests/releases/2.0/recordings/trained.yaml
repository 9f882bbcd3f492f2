version: 1
game: pig
seed: 10
rng: chacha8
players: [bot:../given/pig.bot, "bot:../given/pig.bot@SLIP=0.3"]
run_bots: true
inputs:
  - played: r
  - played: r
  - played: r
  - played: r
  - played: h
  - played: r
  - played: r
  - played: r
  - played: r
  - played: r
  - played: h
  - played: r
  - played: r
  - played: r
  - played: h
  - played: h
  - played: r
  - played: r
  - played: r
  - played: r
  - played: h
  - played: r
  - played: r
  - played: r
  - played: h
  - played: r
  - played: r
  - played: h
  - played: r
  - played: h
  - played: r
  - played: r
  - played: r
  - played: h
  - played: r
  - played: r
  - played: r
  - played: h
  - played: r
  - played: r
  - played: r
  - played: r
  - played: r
  - played: r
  - played: r
  - expect: pig wins with 100 points!
