version: 1
script: |
  // Uses each part of the API of own games.
  let rules = new_game();
  rules.seats = 2..=3;
  rules.rounds = 3;
  rules.winner = "lowest";
  rules.setting("fine", 2, "What a skull costs");
  rules.die("bone", ["skull", "blank", "blank"]);
  rules.turn = #{ total: 0 };
  rules.player = #{ chips: 1 };
  rules.table = #{ bag: [] };
  rules.help = "Score little.";

  fn setup(game) { game.bag = [1, 2, 2, 3, "joker"]; }
  fn board(game) { `Bag: ${game.bag.join(" ")}` }
  fn turn(game) { roll([8, "bone"], rolled) }

  fn rolled(game, faces) {
      game.total = faces[0] - if faces[1] == "skull" { 0 } else { game.rules.fine };
      game.say("{player} has {total} in round {round}, with {chips} in chips.");
      draw(game.bag, 2, drawn)
  }

  fn drawn(game, items) {
      let options = [#{ value: "take", points: game.total, label: "as it is" }, items, []];
      ask(game.others[0], `What does ${game.name} get?`, options, answered)
  }

  fn answered(game, answer) {
      game.others[-1].chips += 1;
      next(scored, if answer == "take" { game.total } else { answer.len() })
  }

  fn scored(game, points) {
      game.score += points;
      if game.score > 12 { lose() } else if game.scores.min() < -2 { end_game() } else { end_turn() }
  }
seed: 4
rng: chacha8
players: [Ann, bot:greedy]
inputs:
  - played: 1 joker
  - take
  - played: 2 joker
  - take
  - expect: Ann wins with 4 points!
