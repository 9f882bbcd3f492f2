//! `solve`, `optimal` and `review` at own games, and the exact results of bots.

use serde_json::Value;

use crate::support::{Folder, pipe, repo, run};

fn solve(args: &str) -> Value {
    run(&[&["solve", "--format", "json"], &args.split(' ').collect::<Vec<_>>()[..]].concat()).exits(0).json()
}

fn assert_first_wins(args: &str, figure: &str) {
    assert_eq!(format!("{:.6}", solve(args)["win_chance"][0].as_f64().unwrap()), figure, "{args}");
}

/// `optimal` wins as often as the solver says, within four standard errors.
fn assert_sim_agrees(game: &str, games: u32) {
    let exact = solve(game)["win_chance"][0].as_f64().unwrap();
    let words = format!("sim {game} optimal --games {games} --format json");
    let report = run(&words.split(' ').collect::<Vec<_>>()).exits(0).json();
    let rate = report["turn_order"][0]["win_rate"].as_f64().unwrap_or_else(|| panic!("{report}"));
    assert!((rate - exact).abs() < 2.0 / f64::from(games).sqrt(), "{game}: {rate} and not {exact}");
}

#[test]
fn own_games_have_their_known_figures() {
    assert_first_wins("hog", "0.534360");
    assert_first_wins("hog --set target=10", "0.674581");
    assert_first_wins("farkle --set target=400", "0.750989");
    assert_first_wins("craps", "0.492929");
    let pig = repo("tests/own/pig.rhai");
    let restated = run(&["solve", pig.to_str().unwrap(), "--format", "json"]).exits(0).json();
    assert_eq!(format!("{:.6}", restated["win_chance"][0].as_f64().unwrap()), "0.530593");
}

#[test]
#[ignore = "slow"]
fn farkle_has_its_published_figure() {
    assert_first_wins("farkle --set target=2000", "0.578759");
    assert_first_wins("farkle", "0.536953");
    assert_sim_agrees("farkle --set target=2000", 20_000);
}

#[test]
fn optimal_wins_as_often_as_the_solver_says() {
    assert_sim_agrees("hog --set target=20", 10_000);
    assert_sim_agrees("farkle --set target=400", 10_000);
}

#[test]
#[ignore = "slow"]
fn bots_have_their_known_figures() {
    assert_first_wins("pig --bots hold-at-20,hold-at-20", "0.534698");
    assert_first_wins("pig --bots best,hold-at-20", "0.587368");
    assert_first_wins("pig --bots optimal,hold-at-20", "0.571498");
    assert_first_wins("pig --bots best", "0.530593");
    assert_first_wins("tiles --bots optimal", "0.773656");
    assert_first_wins("shut-the-box --seats 2", "0.496756");
    assert_first_wins("shut-the-box --bots best,best", "0.496756");
    let score = solve("shut-the-box --bots best --goal score")["expected_score"].as_f64().unwrap();
    assert!(solve("shut-the-box --bots greedy")["expected_score"].as_f64().unwrap() < score);
}

#[test]
fn a_bot_that_is_no_function_of_the_position_is_refused_with_the_reason() {
    let folder = Folder::new();
    for (body, reason) in [
        ("pick(game.moves)", "it uses `rand`"),
        ("this.seen = 1; hold()", "it can remember"),
        ("if game.round > 1 { hold() } else { 7 }", "must return a move"),
    ] {
        folder.write("bot.rhai", format!("fn choose(game) {{ {body} }}"));
        let error = folder.run(&["solve", "pig", "--bots", "bot.rhai,best"]).exits(2).stderr;
        assert!(error.contains(reason) && error.contains("bot.rhai"), "{error}");
    }
    assert!(run(&["solve", "yahtzee", "--bots", "greedy"]).exits(2).stderr.contains("dicecup sim"));
}

#[test]
fn a_game_without_a_bound_names_the_field() {
    assert!(run(&["solve", "zombie-dice"]).exits(2).stderr.contains("the field `brains` keeps growing"));
}

#[test]
fn review_finds_the_mistake_in_an_own_game() {
    // At a target of 1 every roll wins. At 2, each further die only adds to the chance of a 1.
    let decision = |target: u32| {
        let yaml = format!("{{game: hog, set: {{target: {target}}}, players: [Ann, Bob], seed: 1, inputs: [10]}}");
        pipe(&["review", "-", "--format", "json"], yaml).exits(0).json()["games"][0]["decisions"][0].take()
    };
    assert_eq!(decision(1)["cost"], 0.0);
    assert_eq!(decision(2)["best"], "1");
    assert!(decision(2)["cost"].as_f64().unwrap() > 0.3);
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_solve_is_kept_and_a_damaged_entry_is_solved_again() {
    let folder = Folder::new();
    let game = std::fs::read_to_string(repo("tests/own/hog.rhai")).unwrap();
    folder.write("hog.rhai", game.replace("fn turn(game) {", "fn turn(game) { print(\"ran\");"));
    let solve = |options: &str| {
        let line = format!("XDG_CACHE_HOME=\"$PWD/cache\" dicecup solve hog.rhai {options}");
        let run = crate::support::shell(&folder, &line).exits(0);
        (run.stdout, run.stderr.contains("ran"))
    };
    let entries = || -> Vec<_> {
        std::fs::read_dir(folder.path("cache/dicecup/solutions"))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .collect()
    };
    let (report, _) = solve("--no-cache");
    assert!(entries().is_empty());
    assert_eq!(solve(""), (report.clone(), true));
    assert_eq!(solve(""), (report.clone(), false));
    assert!(solve("--set target=10").1);

    for entry in entries() {
        let mut bytes = std::fs::read(&entry).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        std::fs::write(entry, bytes).unwrap();
    }
    assert_eq!(solve(""), (report.clone(), true));
    assert_eq!(solve(""), (report, false));
}

const AGAIN: &str = r#"let rules = new_game();
rules.seats = 1;
fn turn(game) { roll(DICE, rolled) }
fn rolled(game, dice) { game.score = 100 * dice.sum(); ask("Again?", ["again", "stop"], decided) }
fn decided(game, choice) { if choice == "again" { end_turn() } else { end_game() } }"#;

#[test]
fn rounding_does_not_choose_between_large_values() {
    for dice in [5, 6] {
        let folder = Folder::new();
        folder.write("a.rhai", AGAIN.replace("DICE", &dice.to_string()));
        let transcript = |player: &str, inputs: &str| {
            format!("{{game: a.rhai, players: [{player}], rolls: {:?}, inputs: [{inputs}]}}", vec![6; dice])
        };
        folder.pipe(&["replay"], transcript("bot:optimal", "")).exits(0).prints("Again? «stop»\n").prints("[end]");
        let review = folder.pipe(&["review", "-", "--format", "json"], transcript("Ann", "stop")).exits(0).json();
        assert_eq!(review["games"][0]["players"][0]["mistakes"], 0);
    }
}

/// One decision between two scores.
fn take(winner: &str, base: u64, bot: &str) -> crate::support::Run {
    let game = format!(
        "let rules = new_game(); rules.seats = 1; rules.winner = \"{winner}\"; fn turn(game) {{ ask(\"Take?\", [5, 1, 9], took) }}
         fn took(game, n) {{ game.score = {base} + n; end_game() }}"
    );
    Folder::new().write("a.rhai", game).pipe(&["replay"], format!("{{game: a.rhai, players: [bot:{bot}]}}")).exits(0)
}

#[test]
fn one_point_counts_beside_a_large_score() {
    take("highest", 999_999_999_000, "optimal").prints("«9»");
}

#[test]
fn monte_carlo_alone_plays_for_the_winning_end() {
    take("lowest", 0, "monte-carlo").prints("«1»");
    take("highest", 0, "monte-carlo").prints("«9»");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_sweep_needs_the_memory_of_one_run() {
    let race = "let rules = new_game(); rules.seats = 2; rules.setting(\"target\", 500); fn turn(game) { roll(1, got) }
        fn got(game, dice) { game.score += dice[0]; if game.score >= game.rules.target { win() } else { end_turn() } }";
    let sweep = "ulimit -d 400000; dicecup solve race.rhai --sweep target=500..511 --no-cache --threads 1";
    crate::support::shell(Folder::new().write("race.rhai", race), sweep).exits(0).prints("511");
}

#[test]
fn a_round_without_end_is_refused_by_name() {
    let game = |says: &str| {
        let script = format!(
            "let rules = new_game(); rules.seats = 2; fn turn(game) {{ {says} roll(1, rolled) }}
             fn rolled(game, dice) {{ game.score += dice[0] - 1; if game.score >= 50 {{ win() }} else {{ end_turn() }} }}"
        );
        Folder::new().write("a.rhai", script).run(&["solve", "a.rhai"])
    };
    game("game.say(`Round ${game.round}`);").exits(2).complains("`round` is read and can grow without end");
    assert_eq!(game("game.say(\"Round {round}\");").exits(0).stdout, game("").stdout);
    game("if game.round > 3 { return end_game(); }").exits(0).prints("Chance to win");
}
