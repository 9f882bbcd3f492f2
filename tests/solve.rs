//! `dicecup solve`, and the bot `optimal`.

use serde_json::{Value, json};

use crate::support::{Folder, Run, pipe, run};

fn command(line: &str) -> Run {
    run(&line.split(' ').collect::<Vec<_>>())
}

/// The expected score, or the starter's chance.
fn figure(solved: &Value) -> f64 {
    solved["expected_score"].as_f64().or(solved["win_chance"][0].as_f64()).unwrap()
}

fn solve(game: &str) -> Value {
    command(&format!("solve {game} --format json")).exits(0).json()
}

macro_rules! figures {
    ($($name:ident: $game:literal => $figure:literal,)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(format!("{:.6}", figure(&solve($game))), $figure);
        }
    )*};
}

figures! {
    yahtzee: "yahtzee" => "245.870775",
    yahtzee_without_the_bonus: "yahtzee --set upper_bonus=0" => "229.638500",
    yahtzee_with_the_forced_joker: "yahtzee-official" => "254.587729",
    yahtzee_with_the_free_joker: "yahtzee-official --set joker=free" => "254.589609",
    yatzy: "yatzy" => "248.439989",
    yacht: "yacht" => "166.955068",
    tiles_alone: "tiles" => "0.773656",
    tiles_for_two: "tiles --seats 2" => "0.964107",
    shutting_the_box: "shut-the-box" => "0.097614",
    the_score_at_shut_the_box: "shut-the-box --goal score" => "33.990791",
    pigs: "pigs" => "0.557264",
    pig: "pig" => "0.530593",
    two_dice_pig: "two-dice-pig" => "0.519559",
}

#[test]
fn a_house_rule_is_solved_from_its_script() {
    let folder = Folder::new();
    let script = r#"let rules = game("yahtzee");
        rules.dice = 1; rules.sides = 2; rules.rolls = 2; rules.upper_bonus = 0;
        rules.clear_lower(); rules.remove("Ones");
        rules.category("Twos", |dice| if dice == [2] { 8 } else { 0 });"#;
    let solved = folder.write("coin.rhai", script).run(&["solve", "coin.rhai", "--format", "json"]).exits(0);
    assert_eq!(
        solved.json(),
        json!({"game": "coin.rhai", "seats": 1, "goal": "score", "expected_score": 6.0, "bound": 0.0})
    );
    assert_eq!(solved.stderr, "");
}

#[test]
fn chances_are_in_turn_order_and_sum_to_one() {
    let chances: Vec<f64> = serde_json::from_value(solve("pigs --seats 10")["win_chance"].take()).unwrap();
    assert!(chances.len() == 10 && chances.is_sorted_by(|earlier, later| earlier > later), "{chances:?}");
    assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-12);
}

#[test]
fn the_report_says_what_the_figure_means() {
    command("solve yacht")
        .exits(0)
        .prints("yacht: 1 player, playing for the highest mean score\n")
        .prints(": 166.955068\n");
    command("solve shut-the-box").exits(0).prints("Chance to win: 0.097614 (9.76%)").prints("the game is won");
    command("solve tiles --seats 2").exits(0).prints("1st  0.964107 (96.41%)\n   2nd  0.035893 (3.59%)\n");
}

#[test]
fn threads_change_no_digit() {
    let on = |threads: u32| solve(&format!("yahtzee --set dice=3 --set upper_threshold=36 --threads {threads}"));
    assert_eq!([on(2), on(7)], [on(1), on(1)]);
}

#[test]
fn a_refusal_says_what_can_be_done_instead() {
    for (game, advice) in [
        ("yahtzee --seats 2", "the bot `optimal` plays that way at any table"),
        ("yahtzee --goal win", "one seat and the goal `score`"),
        ("tiles --seats 3", "`dicecup sim` measures how other bots do"),
        ("tiles-own-board --seats 3", "for two with the goal `win`"),
        ("pig --seats 3 --force", "solved for two seats"),
        ("pigs --goal score", "`dicecup sim` measures mean scores"),
        ("pigs --seats 1", "this game is for 2 to 10 players, not 1"),
        ("pig --set target=10000", "500,050,000,000 positions, which need 763 MiB and about 3 hours"),
        ("yahtzee --set dice=6 --set sides=10 --set upper_threshold=140", "`--force` lifts the limits"),
    ] {
        assert_eq!(command(&format!("solve {game}")).exits(2).complains(advice).stdout, "");
    }
}

#[test]
fn optimal_is_refused_where_nothing_is_solved() {
    for (table, reason) in [
        ("game: tiles, players: [Ann, Bob, bot:optimal]", "Tiles is solved for one seat, and for two"),
        ("game: pig, players: [Ann, Bob, bot:optimal]", "Pigs with holding is solved for two seats"),
        ("game: pig, set: {target: 10000}, players: [Ann, bot:optimal]", "this game is too large to solve"),
    ] {
        pipe(&["replay"], format!("{{{table}}}")).exits(2).complains("the bot `optimal` cannot play").complains(reason);
    }
}

#[test]
fn optimal_finishes_at_every_table_that_it_takes() {
    for table in [
        "game: yacht, players: [bot:optimal, bot:random, bot:optimal]",
        "game: tiles-own-board, players: [bot:optimal, bot:random, bot:optimal]",
        "game: shut-the-box, set: {rounds: 3}, players: [bot:random, bot:optimal]",
        "game: pigs, players: [bot:optimal, bot:optimal, bot:optimal]",
    ] {
        assert_eq!(pipe(&["replay", "--format", "json"], format!("{{{table}}}")).exits(0).json()["finished"], true);
    }
}

#[test]
fn recorded_moves_need_no_solution() {
    // Solving this would take most of the limit, and far longer than a test may run.
    let transcript = "
game: pig
set: {target: 2000}
players: [bot:optimal, Ann]
rolls: [6, 5]
inputs: [played: h, expect: Ann rolls 5]";
    pipe(&["replay"], transcript).exits(0);
}

/// Asserts that a 95% interval, widened to four standard errors, holds the exact value.
fn assert_agrees(interval: &Value, exact: f64, case: &str) {
    let [low, high] = [0, 1].map(|end| interval[end].as_f64().unwrap());
    assert!((f64::midpoint(low, high) - exact).abs() < high - low, "{case}: {exact} is far from {interval}");
}

fn assert_sim_agrees(games: u32, yahtzees: &[&str]) {
    let yahtzees: Vec<_> = yahtzees.iter().map(|&game| (game, 1, games / 5)).collect();
    let alone = ["tiles", "tiles-own-board", "shut-the-box"].map(|game| (game, 1, games));
    let duels = ["tiles", "pigs", "pig", "two-dice-pig", "two-pigs"].map(|game| (game, 2, games));
    for (game, seats, games) in [&yahtzees[..], &alone, &duels].concat() {
        let solved = solve(&format!("{game} --seats {seats}"));
        let sim = command(&format!("sim {game} optimal --seats {seats} --games {games} --format json")).exits(0).json();
        let interval = if solved["goal"] == "score" {
            &sim["bots"][0]["mean_score_ci"]
        } else {
            &sim["turn_order"][0]["win_rate_ci"]
        };
        assert_agrees(interval, figure(&solved), game);
    }
    let sim = command(&format!("sim pig optimal hold-at-20 --games {games} --format json")).exits(0).json();
    assert_agrees(&sim["bots"][0]["win_rate_ci"], f64::midpoint(0.571_498, 0.508_342), "against hold-at-20");
}

#[test]
#[ignore = "slow"]
fn optimal_earns_in_sim_what_solve_says() {
    assert_sim_agrees(20_000, &["yacht"]);
}

#[test]
#[ignore = "plays millions of games"]
fn optimal_earns_in_a_long_sim_what_solve_says() {
    assert_sim_agrees(500_000, &["yahtzee", "yahtzee-official", "yatzy", "yacht"]);
}

#[test]
fn a_game_for_the_lowest_total_says_so() {
    crate::support::run(&["solve", "yahtzee", "--set", "winner=lowest", "--set", "order=forced"])
        .exits(0)
        .prints("playing for the lowest mean score")
        .prints("averages less");
}
