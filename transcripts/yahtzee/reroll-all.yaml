# all rolls the five dice again. After the third roll a category must be chosen.
game: yahtzee
rolls: [[1, 2, 3, 4, 6], [2, 2, 3, 3, 5], [5, 5, 5, 5, 6]]
inputs:
  - Ann
  - all
  - expect: "[ 2 ] [ 2 ] [ 3 ] [ 3 ] [ 5 ]"
  - all
  - expect: "[ 5 ] [ 5 ] [ 5 ] [ 5 ] [ 6 ]"
  - 5
  - expect: Ann scores 20 points in Fives
