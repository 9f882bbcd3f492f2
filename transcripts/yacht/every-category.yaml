# A whole game with points in each of the twelve categories. There is no bonus at 63.
game: yacht
players: [Ann]
rolls:
  - [1, 1, 1, 2, 3]
  - [2, 2, 2, 1, 3]
  - [3, 3, 3, 1, 2]
  - [4, 4, 4, 1, 2]
  - [5, 5, 5, 1, 2]
  - [6, 6, 6, 1, 2]
  - [6, 6, 6, 2, 2]
  - [5, 5, 5, 5, 5]
  - [1, 2, 3, 4, 5]
  - [2, 3, 4, 5, 6]
  - [1, 2, 2, 4, 6]
  - [3, 3, 3, 3, 3]
inputs:
  - ones
  - expect: Ann scores 3 points in Ones.
  - twos
  - expect: Ann scores 6 points in Twos.
  - threes
  - expect: Ann scores 9 points in Threes.
  - fours
  - expect: Ann scores 12 points in Fours.
  - fives
  - expect: Ann scores 15 points in Fives.
  - sixes
  - expect: Ann scores 18 points in Sixes.
  - full house
  - expect: Ann scores 22 points in Full House.
  - four of a kind
  - expect: Ann scores 20 points in Four of a Kind.
  - little straight
  - expect: Ann scores 30 points in Little Straight.
  - big straight
  - expect: Ann scores 30 points in Big Straight.
  - choice
  - expect: Ann scores 15 points in Choice.
  - yacht
  - expect: Ann scores 50 points in Yacht.
  - expect: 230
