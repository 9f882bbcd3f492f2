version: 1
script: |
  // Has slips that release 1.1 played through. Its recordings must go on replaying.
  let rules = new_game();
  rules.seats = 2;
  rules.rounds = 2;
  rules.turn = #{ pts: 0 };
  rules.player = #{ kept: [1], tag: 0 };
  rules.table = #{ grid: [[0, 0], [0, 0]] };

  fn setup(game) { game.pts = 7; }
  fn Board(game) { "never shown" }
  fn grow() { this.push(9); }
  fn give_up(game) { lose() }
  fn turn(game) { roll(2, rolled) }

  fn rolled(game, dice) {
      if dice[0] < 6 { end_turn() }
      give_up(game);
      game.pts == 5;
      game.kept.sorted();
      game.kept.grow();
      push(game.kept, 4);
      game.others.reverse();
      for row in game.grid { row[0] = 1; }
      game.tag += "heads";
      game.say(`{pts} {kept} {grid} {tag} ${dice >= 1} ${"1,200" >= 5} ${game.others.pop().score} ${game.scores.shift().abs()}`);
      ask("Move?", [[2, 3], [3, 2], [4]], took)
  }

  fn took(game, pair) {
      game.score += pair[0];
      end_turn()
  }
seed: 1
rng: chacha8
players: [Ann, Bob]
inputs:
  - 3 2
  - 4
