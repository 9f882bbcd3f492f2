# Rolls may be forced by the name of a face, and `set` changes the target.
game: pigs
players: [Ann, Bob]
set: {target: 25}
rolls: ["Snouter", "Side", "Razorback", "Trotter", "Jowler"]
inputs:
  - expect: |
      Ann rolls the pig... pig lands on snout pig lands on side
      Bob wins with 25 points!
