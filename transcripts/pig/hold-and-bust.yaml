# Holding banks the turn's points, a 1 loses them, and reaching the target wins without holding.
game: pig
set: {target: 20}
rolls: [[6, 5], [4, 1], [1], [2], [3, 6]]
inputs:
  - Ann, Bob
  - r
  - expect: "Ann rolls 5: +5, making 11 this turn."
  - x
  - expect: Please enter 'r' to roll again or 'h' to hold and bank.
  - h
  - expect: Ann banks 11 points and has 11.
  - r
  - expect: |
      Bust! Bob loses 4 points and stays on 0.
      Bust! Ann stays on 11.
  - HOLD
  - roll
  - expect: Ann wins with 20 points!
