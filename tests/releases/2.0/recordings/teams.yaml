version: 1
source: "../given/teams.rhai"
script: |
  // Two teams, of which neither may win. Everybody chooses at once, and each roll is noted.
  let rules = new_game();
  rules.seats = 4;
  rules.teams = 2;
  rules.die("coin", ["heads", "tails"], #{ colour: "yellow", symbols: ["H", "T"] });
  rules.invariant("a score is a guess", |game| game.scores.max() <= 2);

  fn turn(game) { ask_each(game.players, "Guess?", guesses, guessed) }
  fn guesses(game, player) { 0..=1 + player.seat % 2 }

  fn guessed(game, answers) {
      for (player, at) in game.players { player.score = answers[at]; }
      roll(1, "coin", tossed)
  }

  fn tossed(game, coin) {
      game.note(coin[0]);
      game.note("sum", game.scores.sum());
      if coin[0] == "heads" { end_game() } else { win([]) }
  }

  fn board(game) { paint(`${game.scores}`, "bold red") }
seed: 8
rng: chacha8
players: [Ann, Bob, bot:random, bot:random]
inputs:
  - 1
  - 2
  - played: 1
  - played: 0
  - expect: "Ann, Bob, random and random 2 share the win!"
