# The longest game, 24 rolls: game 0 of a run of 20 games with seed 0.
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
seed: 15438444565445410878
rng: chacha8
players: [bot:../../given/first.rhai, bot:random]
inputs:
  - played: none
  - played: take
  - played: 1 3
  - played: take
  - played: take
  - played: take
  - expect: first wins with 9 points!
