// Who may play, and who wins where the scores decide.
// rules.seats = 2..=4;
// rules.rounds = 10;
// rules.winner = "lowest";

// To change what happens in a turn, start from the game's own script: `dicecup new game --from NAME`.
