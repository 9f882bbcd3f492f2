# hold-at-20 rolls on 19 and holds on 20 or more. A bot is seated at the prompt for names.
game: pig
rolls: [[6, 6, 4, 3, 2], [1], [6, 6, 6, 2], [2]]
inputs:
  - bot:hold-at-20, Ann
  - expect: |
      making 19 this turn
      hold-at-20 banks 21 points and has 21.
      hold-at-20 banks 20 points and has 41.
