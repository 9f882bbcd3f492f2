//! `dicecup review`.

use serde_json::{Value, json};

use crate::support::{Folder, pipe};

/// One die of six sides, two rolls, and only Sixes to fill.
const SIXES: &str = r#"
script: |
  let rules = game("yahtzee");
  rules.dice = 1; rules.rolls = 2;
  rules.clear_lower();
  for name in ["Ones", "Twos", "Threes", "Fours", "Fives"] { rules.remove(name); }
players: [Ann, Bob, Cy]
rolls: [6, 2, 3, 6]
inputs:
  - all
  - sixes
  - nonsense
  - skip
  - sixes
  - skip
  - sixes
"#;

fn review(transcript: &str, options: &[&str]) -> Value {
    pipe(&[&["review", "-", "--format", "json"], options].concat(), transcript).exits(0).json()["games"].take()
}

fn column(game: &Value, key: &str) -> Value {
    game["decisions"].as_array().unwrap().iter().map(|decision| decision[key].clone()).collect()
}

#[test]
fn costs_match_those_worked_by_hand() {
    // A 6 is worth 6 and another roll 1, so Ann throws away 5 and Bob 1. Cy's `skip` loses nothing.
    let game = &review(SIXES, &[])[0];
    assert_eq!(
        game["decisions"][0],
        json!({"line": 10, "round": 1, "seat": 0, "player": "Ann", "position": "6, 1 left", "played": "roll all",
               "value": 1.0, "best": "Sixes", "best_value": 6.0, "cost": 5.0, "worst": true})
    );
    assert_eq!(column(game, "cost"), json!([5.0, 1.0, 0.0]));
    assert_eq!(column(game, "line"), json!([10, 13, 15]));
    assert_eq!(game["players"][1], json!({"name": "Bob", "decisions": 1, "mistakes": 1, "total_cost": 1.0}));
}

#[test]
fn the_report_is_a_table_with_totals() {
    let report = Folder::new().write("sixes.yaml", SIXES).run(&["review", "sixes.yaml"]).exits(0);
    let expected = "\
Game 1
Costs are in points of the player's expected final score. !! marks each player's
worst decisions.

Round  Player  Position   Played    Best      Cost
    1  Ann     6, 1 left  roll all  Sixes     5.00 !!
    1  Bob     3, 1 left  keep all  roll all  1.00 !!
    1  Cy      6, 1 left  keep all  Sixes        -

Ann: 1 mistake in 1 decision, total cost 5.00
Bob: 1 mistake in 1 decision, total cost 1.00
Cy: 0 mistakes in 1 decision, total cost 0.00
";
    assert_eq!(report.stdout, expected);
}

#[test]
fn optimal_makes_no_mistake_and_only_the_three_worst_of_another_are_marked() {
    for game in ["yacht", "pig", "tiles-own-board"] {
        let game = &review(&format!("{{game: {game}, seed: 5, players: [bot:random, bot:optimal]}}"), &[])[0];
        assert_eq!(game["players"][1]["mistakes"], 0);
        let mut costs: Vec<(f64, bool)> = (game["decisions"].as_array().unwrap().iter())
            .map(|decision| (decision["cost"].as_f64().unwrap(), decision["worst"] == true))
            .filter(|&(cost, _)| cost > 0.0)
            .collect();
        costs.sort_by(|a, b| b.0.total_cmp(&a.0));
        assert!(!costs.is_empty() && costs.iter().enumerate().all(|(rank, &(_, worst))| worst == (rank < 3)));
        let total = game["players"][0]["total_cost"].as_f64().unwrap();
        assert!((total - costs.iter().map(|(cost, _)| cost).sum::<f64>()).abs() < 1e-9);
    }
}

#[test]
fn each_game_is_judged_at_its_own_table() {
    let transcript = "
game: tiles
set: {tiles: 3, rounds: 1}
rolls: [[1, 2], [6, 6], 1, [1, 2]]
inputs: [single, Ann, r, 3, r, two, Bob, Cy, r, 1]";
    let games = review(transcript, &[]);
    assert_eq!([&games[0]["game"], &games[1]["game"]], [1, 2]);
    assert_eq!([column(&games[0], "player"), column(&games[1], "player")], [json!(["Ann"]), json!(["Bob"])]);
    assert_eq!(column(&games[1], "position"), json!(["1+2 on 1 2 3"]));
}

#[test]
fn the_goal_can_be_chosen() {
    let transcript = "{game: shut-the-box, players: [Ann], rolls: [4, 5], inputs: [r, 4 5]}";
    let [win, score] = [&[][..], &["--goal", "score"]].map(|options| review(transcript, options)[0].take());
    assert_eq!([&win["goal"], &score["goal"]], ["win", "score"]);
    assert!(win["decisions"][0]["value"].as_f64() < Some(1.0) && score["decisions"][0]["value"].as_f64() > Some(9.0));
}

#[test]
fn a_game_without_decisions_says_so() {
    assert_eq!(
        pipe(&["review", "-"], "{game: pigs, inputs: [2, 1]}").exits(0).stdout,
        "Nobody had a decision to make.\n"
    );
}

#[test]
fn a_failed_step_is_reported() {
    let failing = "{game: pig, players: [Ann, Bob], rolls: [4, 2], inputs: [h, expect: no such text]}";
    pipe(&["review", "-"], failing).exits(1).prints("0 + 4 against 0").complains("no such text");
}

#[test]
fn a_game_that_waits_at_its_first_decision_has_had_none_yet() {
    for transcript in ["{game: yahtzee, players: [Ann]}", "{game: yahtzee, inputs: [Ann, eof: true]}", "{game: tiles}"]
    {
        assert_eq!(pipe(&["review", "-"], transcript).exits(0).stdout, "No decision has been made yet.\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn eight_hundred_players_are_reviewed_in_little_memory() {
    let folder = Folder::new();
    let players = ["bot:random"; 800].join(", ");
    folder.write("crowd.yaml", format!("{{game: yahtzee, set: {{dice: 2, upper_bonus: 0}}, players: [{players}]}}"));
    crate::support::shell(&folder, "ulimit -d 400000; dicecup review crowd.yaml --threads 1")
        .exits(0)
        .prints("random 800: ");
}

#[test]
fn rolling_on_where_holding_wins_is_a_mistake() {
    let transcript = "{game: pig, set: {win: on-hold, target: 4}, players: [Ann, Bob], rolls: [4, 2], inputs: [r, h]}";
    let game = &review(transcript, &[])[0];
    assert_eq!((column(game, "best"), &game["players"][0]["mistakes"]), (json!(["hold", "hold"]), &json!(1)));
}

#[test]
fn points_are_a_cost_where_the_lowest_total_wins() {
    let game = &review(&format!("{SIXES}\nset: {{winner: lowest}}"), &[])[0];
    assert_eq!(column(game, "cost"), json!([0.0, 0.0, 5.0]));
}
