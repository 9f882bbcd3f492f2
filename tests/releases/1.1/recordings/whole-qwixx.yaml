version: 1
game: qwixx
seed: 12
rng: chacha8
players: [bot:greedy, bot:../given/first.rhai, bot:random]
inputs:
  - played: red
  - played: red
  - played: green
  - played: red 8
  - played: red
  - played: yellow
  - played: yellow
  - played: green 9
  - played: blue
  - played: green
  - played: yellow
  - played: yellow 11
  - played: green
  - played: green
  - played: pass
  - played: green 3
  - played: blue
  - played: red
  - played: blue
  - played: red 9
  - played: green
  - played: blue
  - played: blue
  - played: blue 5
  - played: blue
  - played: pass
  - played: blue
  - played: yellow
  - played: pass
  - played: red
  - played: yellow 10
  - played: red
  - played: red
  - played: yellow
  - played: yellow
  - played: yellow 10
  - played: green
  - played: green
  - played: green
  - played: blue
  - played: blue
  - played: blue
  - played: green
  - played: blue 3
  - played: red
  - expect: first wins with 30 points!
