# A person sees only their own dice, and a bid must be higher than the last.
game: liars-dice
set: {dice: 1, wild: false}
players: [bot:greedy, Ann, bot:greedy]
rolls: [1, 2, 3]
inputs:
  - expect: greedy rolls in secret.
  - 1 1
  - 3 6
