// Yahtzee with the bonus of 100 and the forced joker.
let rules = game("yahtzee");
rules.yahtzee_bonus = 100;
rules.joker = "forced";
