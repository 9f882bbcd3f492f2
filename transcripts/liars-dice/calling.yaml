# A true bid costs the caller a die, and a false one the bidder. Ones are wild.
game: liars-dice
set: {dice: 2}
players: [Ann, Bob]
rolls: [[1, 4], [4, 6], [2, 3], [5], [6], [6]]
inputs:
  - 3 4
  - liar
  - expect: The bid was 3 fours, and the dice show 3. Bob loses a die.
  - 1 5
  - 2 5
  - liar
  - expect: the dice show 1. Ann loses a die.
  - 2 6
  - expect: Bob loses a die.
  - expect: Ann wins
