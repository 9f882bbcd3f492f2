// Yahtzee with 100 for each further Yahtzee, and the forced joker.
let rules = game("yahtzee");
rules.yahtzee_bonus = 100;
rules.joker = "forced";
