# A card with a very long category stands in one column, and the name is cut to fit 80 columns.
script: |
  let rules = game("yahtzee");
  rules.rename("Chance", "Anything at all, so long as the five dice stay on the table top");
players: [Ann]
rolls: [1, 2, 3, 4, 6]
inputs:
  - expect: Anything at all, so long as the five dice stay on the table t…
  - any
  - expect: Ann scores 16 points
