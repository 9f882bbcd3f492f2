# Whoever sits keeps the pot. One 1 takes the letter, and two take everything.
game: skunk
players: [Ann, Bob]
rolls: [[3, 4], [5, 6], [2, 2], [1, 3], [6, 6], [1, 1], [1, 2], [2, 3]]
inputs:
  - sit
  - stand
  - sit
  - stand
  - sit
  - expect: Skunked!
  - sit
  - stand
  - expect: Two 1s!
  - sit
  - sit
  - expect: Ann wins with 24 points!
