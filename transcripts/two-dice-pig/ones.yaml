# Two dice score their sum. One 1 loses the turn's points, and two lose the whole score.
game: two-dice-pig
players: [Ann, Bob]
rolls: [[6, 6], [3, 4], [5, 1], [2, 2], [1, 1]]
inputs:
  - h
  - expect: Ann banks 12 points and has 12.
  - r
  - expect: Bust! Bob loses 7 points and stays on 0.
  - r
  - expect: |
      Wipeout! Ann loses everything and goes back to 0.
      Scores: Ann 0, Bob 0
