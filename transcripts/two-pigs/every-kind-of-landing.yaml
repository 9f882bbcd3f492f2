# Like sides score 1 and unlike sides bust. Other landings add up, and a pair counts twice.
game: two-pigs
set: {target: 200}
players: [Ann, Bob]
rolls:
  - [Dot Up, Dot Up]
  - [Dot Down, Dot Down]
  - [Dot Up, Razorback]
  - [Razorback, Trotter]
  - [Trotter, Trotter]
  - [Snouter, Leaning Jowler]
  - [Leaning Jowler, Leaning Jowler]
  - [Dot Down, Dot Up]
inputs:
  - expect: +1, making 1 this turn
  - r
  - expect: +1, making 2 this turn
  - r
  - expect: +5, making 7 this turn
  - r
  - expect: +10, making 17 this turn
  - r
  - expect: +20, making 37 this turn
  - r
  - expect: +25, making 62 this turn
  - r
  - expect: +60, making 122 this turn
  - r
  - expect: Bust! Ann loses 122 points and stays on 0.
