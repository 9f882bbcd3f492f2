# At a name prompt, a bot that does not exist is a wrong input.
game: tiles
inputs:
  - single
  - "bot:nobody"
  - expect: |
      That bot cannot play
      Player 1, please enter your name
