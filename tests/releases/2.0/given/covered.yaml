game: planted.rhai
snapshot: false
players: [Ann, bot:greedy]
seed: 1
inputs: [turn, keep, expect: Round 3]
