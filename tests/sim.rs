//! `dicecup sim`.

use serde_json::{Value, json};

use crate::support::{Folder, run};

fn sim(args: &str) -> Value {
    run(&[&["sim", "--format", "json"], &args.split(' ').collect::<Vec<_>>()[..]].concat()).exits(0).json()
}

/// Within twice the 95% margin, which chance passes once in 10,000 seeds.
#[track_caller]
fn assert_near(rate: &Value, exact: f64) {
    let [low, high] = [0, 1].map(|end| rate["win_rate_ci"][end].as_f64().unwrap());
    assert!((rate["win_rate"].as_f64().unwrap() - exact).abs() < high - low, "{rate} is not near {exact}");
}

#[test]
fn the_starter_wins_as_often_as_is_known() {
    assert_near(&sim("pigs --games 400000")["turn_order"][0], 0.557_264);
    assert_near(&sim("pig hold-at-20 --games 20000")["turn_order"][0], 0.5347);
}

#[test]
fn stdout_is_the_same_for_any_number_of_threads() {
    for game in [
        &["tiles", "greedy", "--seats", "3"][..],
        &["yahtzee-official", "random", "random"],
        &["two-pigs", "keep-pace", "random"],
        &["pig", "hold-at-20", "random", "--seats", "5", "--set", "target=20"],
    ] {
        for format in ["human", "json", "csv"] {
            let report = |threads| {
                run(&[&["sim", "--games", "301", "--format", format, "--threads", threads], game].concat()).exits(0)
            };
            assert!(report("1") == report("2") && report("1") == report("7"), "{game:?} {format}");
        }
    }
}

#[test]
fn the_human_report() {
    insta::assert_snapshot!("two-bots", run(&["sim", "pig", "hold-at-20", "random", "--games", "500"]).exits(0).stdout);
    insta::assert_snapshot!(
        "categories",
        run(&["sim", "yacht", "greedy", "--games", "50", "--set", "rolls=1"]).exits(0).stdout
    );
}

#[test]
fn no_bot_is_called_better_where_none_can_be() {
    run(&["sim", "pig"]).exits(0).prints("The same bot has every seat");
    run(&["sim", "pigs", "random", "greedy"]).exits(0).prints("Nobody had a decision to make");
}

#[test]
fn a_copy_of_a_bot_gains_nothing_from_its_neighbours() {
    let report = sim("pig hold-at-20 hold-at-20 greedy --set target=20");
    let verdicts: Vec<&Value> = report["comparisons"].as_array().unwrap().iter().map(|pair| &pair["real"]).collect();
    assert_eq!((json!(verdicts), &report["comparisons"][1]["behind"]), (json!([false, true]), &json!("greedy")));
}

#[test]
fn fairness_is_judged_only_between_equal_bots() {
    let report = |args: &[&str]| run(&[&["sim", "--games", "2000"], args].concat()).exits(0);
    let unlike = report(&["pig", "hold-at-20", "greedy", "--set", "target=40"]).prints("only between equal bots");
    assert!(!unlike.stdout.contains("The game "), "{}", unlike.stdout);
    report(&["pig", "hold-at-20", "HOLD-AT-20", "--set", "target=10"]).prints("The game is not fair");
    report(&["pigs", "random", "greedy"]).prints("The game is not fair");
}

#[test]
fn four_wins_in_four_games_prove_nothing() {
    let sweeps = (0..30).map(|seed| sim(&format!("pig --games 4 --seed {seed}"))["comparisons"][0].take());
    let verdicts: Vec<Value> = sweeps.filter(|pair| pair["gap"] == 1.0).map(|mut pair| pair["real"].take()).collect();
    assert!(!verdicts.is_empty() && verdicts.iter().all(|real| real == false), "{verdicts:?}");
}

#[test]
fn ties_are_counted() {
    // Each player covers the one tile with a chance of a half, so half of the games are ties.
    let game = "tiles --seats 2 --set tiles=1 --set dice=1 --set sides=2 --set rounds=1 --set board=own";
    assert!((sim(game)["tie_rate"].as_f64().unwrap() - 0.5).abs() < 0.02);
    assert_eq!([&sim("pigs --games 9")["tie_rate"], &sim("yacht --games 9")["tie_rate"]], [0.0; 2]);
    run(&["sim", "yahtzee", "--seats", "2", "--set", "sides=1", "--games", "5"]).prints("100.00% of the games");
}

#[test]
fn the_bonus_rate_does_not_depend_on_the_bonus() {
    let rate = |bonus| sim(&format!("yahtzee --games 200 --set upper_threshold=12 --set upper_bonus={bonus}"));
    let [without, with] = [0, 35].map(|bonus| rate(bonus)["bots"][0]["bonus_rate"].as_f64().unwrap());
    assert!(without > 0.1 && (without - with).abs() < 1e-12, "{without} {with}");
}

#[test]
fn the_categories_and_bonuses_add_up_to_the_mean_score() {
    let report = sim("yahtzee-official --games 500 --set sides=2 --set upper_threshold=8");
    let bot = &report["bots"][0];
    let number = |key: &str| bot[key].as_f64().unwrap();
    let categories: f64 = bot["categories"].as_object().unwrap().values().map(|mean| mean.as_f64().unwrap()).sum();
    assert!(number("bonus_rate") > 0.1 && number("mean_yahtzee_bonus") > 0.1, "{bot}");
    assert!(
        (categories + 35.0 * number("bonus_rate") + number("mean_yahtzee_bonus") - number("mean_score")).abs() < 1e-9
    );
    assert_eq!(
        bot["histogram"].as_array().unwrap().iter().map(|band| band["games"].as_u64().unwrap()).sum::<u64>(),
        500
    );
}

#[test]
fn bots_are_repeated_to_fill_the_seats_and_too_many_are_refused() {
    let report = sim("pig hold-at-20 random --seats 3 --games 1");
    let names: Vec<&Value> = report["bots"].as_array().unwrap().iter().map(|bot| &bot["name"]).collect();
    assert_eq!(json!(names), json!(["hold-at-20", "random", "hold-at-20 2"]));
    run(&["sim", "pig", "random", "random", "random", "--seats", "2"])
        .exits(2)
        .complains("3 bots are too many for 2 seats");
    run(&["sim", "tiles", "--seats", "11"]).exits(2).complains("1 to 10 players, not 11");
    run(&["sim", "yahtzee", "--seats", "101"]).exits(2).complains("limit of 100");
    run(&["sim", "yahtzee", "hold-at-20"]).exits(2).complains("`hold-at-20` cannot play");
    run(&["sim", "pig", "greedi"]).exits(2).complains("did you mean `greedy`?");
    run(&["sim", "pig", "--games", "0"]).exits(2);
}

#[test]
fn saved_games_replay_to_the_reported_scores_without_the_scripts() {
    assert_saved_games_replay("2");
    assert_saved_games_replay("5");
}

fn assert_saved_games_replay(seats: &str) {
    let folder = Folder::new();
    folder.write("rule.rhai", "let rules = game(\"pig\");\nrules.target = 40;\n");
    folder.write("bots/coin.rhai", "fn choose(game) { pick(game.moves) }");
    let args = ["sim", "rule.rhai", "bots/coin.rhai", "random", "--games", "200", "--save", "out", "--format", "json"];
    let report = folder.run(&[&args[..], &["--seats", seats]].concat()).exits(0).json();
    assert!(folder.read("out/highest.yaml").contains("bot:../bots/coin.rhai"));
    std::fs::remove_dir_all(folder.path("bots")).unwrap();
    std::fs::remove_file(folder.path("rule.rhai")).unwrap();

    let replay = |name: &str| folder.run(&["replay", "--format", "json", &format!("out/{name}.yaml")]).exits(0).json();
    let scores =
        |name| replay(name)["games"][0]["scores"].as_array().unwrap().iter().map(Value::as_u64).collect::<Vec<_>>();
    assert_eq!(scores("highest").into_iter().max().unwrap(), report["highest"]["score"].as_u64());
    assert_eq!(scores("lowest").into_iter().min().unwrap(), report["lowest"]["score"].as_u64());
    assert_eq!(json!(replay("longest")["rolls"].as_array().unwrap().len()), report["longest"]["rolls"]);
}

#[test]
fn a_failing_bot_is_reported_for_its_first_game_with_a_command_that_repeats_it() {
    assert_failure_repeats(&["sim", "pig", "my bot.rhai", "random", "--set", "target=50"]);
    assert_failure_repeats(&["sim", "pig", "my bot.rhai", "random", "greedy", "keep-pace", "--set", "target=50"]);
}

fn assert_failure_repeats(args: &[&str]) {
    let folder = Folder::new();
    folder.write("my bot.rhai", "fn choose(game) { if rand(3000) == 0 { throw `at ${game.scores}`; } roll() }");
    let fail = |threads| folder.run(&[args, &["--threads", threads]].concat()).exits(2);
    let failed = fail("7");
    assert_eq!(failed, fail("1"));

    let number = failed.stderr.split("in game ").nth(1).unwrap().split(':').next().unwrap();
    folder.run(&[args, &["--games", number]].concat()).exits(0);
    let command = shell_words::split(failed.stderr.split("run: ").nth(1).unwrap()).unwrap();
    let thrown = &failed.stderr[failed.stderr.find("at [").unwrap()..];
    folder
        .run(&command.iter().skip(1).map(String::as_str).collect::<Vec<_>>())
        .exits(2)
        .complains(thrown.lines().next().unwrap());
}

#[test]
fn names_stay_text_in_csv() {
    let folder = Folder::new();
    folder.write("=1+1, 'x'.rhai", "fn choose(game) { hold() }");
    let report = folder.run(&["sim", "pig", "=1+1, 'x'.rhai", "random", "--games", "5", "--format", "csv"]).exits(0);
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(report.stdout.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!([&rows[0][0], &rows[0][1], &rows[1][0]], ["'=1+1, 'x'", "5", "random"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_games_finished_so_far() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    folder.write("loud.rhai", "fn choose(game) { if !(\"said\" in this) { this.said = print(\"game\"); } hold() }");
    let args = ["sim", "pig", "loud.rhai", "random", "--format", "json", "--games"];
    let mut command = Command::new(crate::support::binary());
    command.args(args).arg("1000000000").current_dir(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stderr = BufReader::new(child.stderr.take().unwrap());
    assert_eq!(stderr.by_ref().lines().take(20).count(), 20);
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
    assert!(stderr.lines().any(|line| line.unwrap().contains("interrupted after")));

    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let mut stopped: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(stopped["interrupted"].take(), json!(true));
    let mut same_length = folder.run(&[&args[..], &[&stopped["games"].to_string()]].concat()).exits(0).json();
    assert_eq!(same_length["interrupted"].take(), json!(false));
    assert_eq!(stopped, same_length);
}

#[test]
fn the_bundled_bots_follow_the_switches() {
    let means = |args: &str, key: &str| -> Vec<f64> {
        sim(args)["bots"].as_array().unwrap().iter().map(|bot| bot[key].as_f64().unwrap()).collect()
    };
    let bots = "yahtzee random greedy yahtzee-basic optimal --games 40 --set upper_bonus=0";
    let lowest = means(&format!("{bots} --set winner=lowest --set dice=3"), "mean_score");
    assert!(lowest[1..].iter().all(|&score| score < 0.7 * lowest[0]), "{lowest:?}");
    let searching = means("yahtzee random monte-carlo --games 3 --set winner=lowest --set rolls=1", "mean_score");
    assert!(searching[1] < searching[0], "{searching:?}");
    let forced = means(&format!("{bots} --set order=forced"), "mean_score");
    assert!(forced[2..].iter().all(|&score| score > 1.5 * forced[0]), "{forced:?}");
    // No bot rolls on where holding wins, so the same ones win.
    let pig = |win| means(&format!("pig keep-pace optimal --games 50 --set target=30 --set win={win}"), "win_rate");
    assert_eq!(pig("on-hold"), pig("at-once"));
}

#[test]
fn a_game_is_stopped_after_its_most_rounds_and_no_sooner() {
    let folder = Folder::new();
    let steps = "fn turn(game) { roll(1, got) }
        fn got(game, dice) { if game.round == game.rules.length { win() } else { end_turn() } }";
    folder.write("long.rhai", format!("let rules = new_game(); rules.setting(\"length\", 0); {steps}"));
    folder.write(
        "stated.rhai",
        format!("let rules = new_game(); rules.rounds = 10002; rules.setting(\"length\", 0); {steps}"),
    );
    let sim = |args: &str| folder.run(&format!("sim --games 1 {args}").split(' ').collect::<Vec<_>>());
    sim("long.rhai --set length=10000").exits(0).prints("10000.0 rounds");
    for args in ["long.rhai --set length=10001", "long.rhai", "long.rhai --sweep length=5,0"] {
        sim(args).exits(2).complains("does not end: it has passed the limit of 10,000 rounds; if it is only long");
    }
    sim("long.rhai --set length=10001 --max-rounds 10001").exits(0);
    sim("long.rhai --set length=4 --max-rounds 3").exits(2).complains("limit of 3 rounds");
    sim("stated.rhai").exits(0).prints("10002.0 rounds");
    sim("yahtzee --max-rounds 3").exits(0);
}

#[test]
fn a_turn_that_never_ends_is_stopped() {
    let folder = Folder::new();
    let steps = "fn turn(game) { ask(\"?\", [1, 2], got) } fn got(game, n) { next(turn) }";
    folder.write("stuck.rhai", format!("let rules = new_game(); {steps}"));
    for bot in ["random", "greedy"] {
        let run = folder.run(&["sim", "stuck.rhai", bot]).exits(2);
        run.complains("in game 0: the game does not end: round 1 has passed the limit of 100,000 decisions");
    }
}

#[test]
fn saving_replaces_only_the_games_of_an_earlier_run() {
    let folder = Folder::new();
    let own = "# The lowest score, as I found it.\ngame: pig\n";
    folder.write("t/lowest.yaml", own);
    let save = |more: &[&str]| folder.run(&[&["sim", "pig", "--games", "5", "--save", "t"], more].concat());
    assert_eq!(save(&[]).exits(2).complains("t/lowest.yaml: it was not written by `--save`").stdout, "");
    assert!(folder.read("t/lowest.yaml") == own && !folder.path("t/highest.yaml").exists());
    save(&["--force"]).exits(0);
    save(&["--seed", "77"]).exits(0);
    assert!(folder.read("t/lowest.yaml").contains("with seed 77"));
}

#[test]
fn first_is_whoever_has_the_first_turn_where_setup_chooses() {
    let folder = Folder::new();
    let script = "let rules = new_game(); rules.seats = 2..=3;
        fn setup(game) { roll(1, game.seats, chosen) }
        fn chosen(game, dice) { end_turn(game.players[dice[0] - 1]) }
        fn turn(game) { win() }";
    folder.write("g.rhai", script);
    for seats in ["2", "3"] {
        let report = folder.run(&["sim", "g.rhai", "--seats", seats, "--games", "60", "--each-game", "g.csv"]);
        report.exits(0).prints("1st         100.00%").prints("The game is not fair");
        let rows: Vec<std::collections::HashMap<String, String>> =
            csv::Reader::from_path(folder.path("g.csv")).unwrap().deserialize().map(Result::unwrap).collect();
        assert!(rows.iter().all(|row| row[&format!("seat_{}_win", row["starter"])] == "1"));
        assert!(rows.iter().any(|row| row["starter"] == "1"));
    }
    let solved = folder.run(&["solve", "g.rhai"]).exits(0).prints("Chance to win, by seat").prints("0.500000");
    solved.prints("may choose who starts");
    folder.run(&["solve", "g.rhai", "--bots", "random"]).exits(0).prints("Chance to win, by seat");
}
