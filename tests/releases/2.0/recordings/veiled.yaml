version: 1
source: "../given/veiled.rhai"
script: |
  // Has each kind of secret. Until its last answer, seat 0 knows nothing but its own die.
  let rules = new_game();
  rules.seats = 2;
  rules.setting("fails", false, "Whether a step throws");
  rules.secret = #{ die: 0, plan: 0 };
  rules.hidden = #{ key: 0 };
  rules.table = #{ stake: 0 };

  fn turn(game) { draw([1, 2, 3], 1, keyed).seen_by([]) }

  fn keyed(game, key) {
      game.key = key[0];
      roll(1, 3, mine).seen_by(game)
  }

  fn mine(game, dice) {
      game.die = dice[0];
      roll(1, 3, theirs).seen_by(game.others[0])
  }

  fn theirs(game, dice) {
      let rival = game.others[0];
      rival.die = dice[0];
      if game.key == rival.die { game.tell(rival, "You hold the key."); }
      ask(rival, "You have {die}. Your plan?", 1..=rival.die, planned).seen_by([])
  }

  fn planned(game, plan) {
      game.others[0].plan = plan;
      ask("You have {die}. Your stake?", [1, 2], staked)
  }

  fn staked(game, stake) {
      if game.rules.fails { throw "as asked"; }
      game.stake = stake;
      ask_each([game.others[0], game], "Your guess?", [1, 2, 3], guessed)
  }

  fn guessed(game, guesses) {
      let rival = game.others[0];
      if (guesses[0] + guesses[1] * game.stake + rival.plan + game.key) % 4 < game.die { win() } else { lose() }
  }

  fn board(game) { `${game}` }

  fn screen(game, width, height) { `${game}\n${game.others}\n${game.dice} ${game.question}\n${game.seen.map(|it| it.value)}` }
seed: 7
rng: chacha8
players: [bot:../given/seen.rhai, Bob]
run_bots: true
inputs:
  - 1
  - played: 2
  - 1
  - played: 3
  - expect: seen wins!
