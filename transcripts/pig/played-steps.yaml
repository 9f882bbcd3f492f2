# A recorded line is used in place of the bot, which would have rolled. Then the bot itself plays.
game: pig
players: [bot:hold-at-20, Ann]
rolls: [[3], [1], [6, 6, 6, 6], [2]]
inputs:
  - played: h
  - expect: |
      hold-at-20 banks 3 points and has 3.
      hold-at-20 banks 24 points and has 27.
