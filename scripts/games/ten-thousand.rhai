// Ten Thousand: Farkle with an opening and a last turn.
let rules = game("farkle");
rules.opening = 1000;
rules.three_pairs = 750;
rules.straight = 1500;
rules.doubling = true;
rules.last_turn = true;
