//! `dicecup league`.

use serde_json::{Value, json};

use super::{assert_near, command, json};
use crate::support::Folder;

fn class() -> Folder {
    let folder = Folder::new();
    folder
        .write("class/ann/bot.rhai", "fn choose(game) { if game.turn_points >= 20 { hold() } else { roll() } }")
        .write("class/bob/bot.rhai", "fn choose(game) { hold( }")
        .write("class/=late.rhai", "fn choose(game) { if game.score > 24 && game.seat == 1 { 3 } else { hold() } }")
        .write("class/runaway.rhai", "fn choose(game) { loop { game.score; } }")
        .write("class/._ann.rhai", [0, 5, 22, 7])
        .write("class/notes.txt", "");
    folder
}

fn column(report: &Value, key: &str) -> Vec<Value> {
    report["standings"].as_array().unwrap().iter().map(|standing| standing[key].clone()).collect()
}

const SMALL: &str = "--set target=30 --games 199 --max-operations 20000";

#[test]
fn broken_bots_forfeit_and_the_rest_go_on() {
    let folder = class();
    let report = json(&folder, &format!("league pig class greedy {SMALL}"));
    assert_eq!(column(&report, "name"), ["ann/bot", "greedy", "=late", "bob/bot", "runaway"]);
    assert_eq!(column(&report, "forfeits"), [0, 0, 800, 800, 800]);
    assert_eq!(column(&report, "win_rate")[2..], [0.0; 3]);
    let pairs = report["pairs"].as_array().unwrap();
    assert_eq!((pairs.len(), &pairs[0]["games"], &pairs[9]["win_rates"]), (10, &json!(200), &json!([0.0, 0.0])));
    assert_near(&report["standings"][0]["win_rate"], (pairs[0]["win_rates"][0].as_f64().unwrap() + 3.0) / 4.0, 1e-12);
    for broken in &report["standings"].as_array().unwrap()[2..] {
        let again = broken["command"].as_str().unwrap().strip_prefix("dicecup ").unwrap();
        command(&folder, again).exits(2).complains(broken["error"].as_str().unwrap());
    }
    command(&folder, &format!("league pig class greedy {SMALL} --format csv")).prints("\n'=late,800,0,0,0,800\n");
    command(&folder, &format!("league pig class greedy {SMALL}"))
        .exits(0)
        .prints("runaway forfeits: the script has passed");
}

#[test]
fn two_broken_bots_both_lose_even_if_they_meet_nobody_else() {
    let report = json(&class(), &format!("league pig class/runaway.rhai class/=late.rhai {SMALL}"));
    assert_eq!(column(&report, "forfeits"), [200, 200]);
}

#[test]
fn neither_threads_nor_the_order_of_the_names_matter() {
    let folder = class();
    let one = json(&folder, &format!("league pig class random keep-pace {SMALL} --threads 1"));
    assert_eq!(one, json(&folder, &format!("league pig keep-pace random class random {SMALL} --threads 5")));
}

#[test]
fn each_seed_is_played_from_both_seats_and_the_interval_knows_it() {
    let folder = class();
    // One game of a seed is then the other with the names exchanged.
    let twins = json(&folder, "league pig hold-at-20 class/ann/bot.rhai --games 30");
    assert_eq!(column(&twins, "win_rate"), [0.5, 0.5]);
    let near = json(&folder, "league pig hold-at-20 hold-at-20@ENOUGH=21 hold-at-20@ENOUGH=19 --games 4000");
    for [low, high] in [&near["pairs"][0]["win_rate_cis"][0], &near["standings"][0]["win_rate_ci"]]
        .map(|ends| [0, 1].map(|end| ends[end].as_f64().unwrap()))
    {
        let unpaired = 2.0 * 1.96 * 0.5 / 4000_f64.sqrt();
        assert!(high - low > unpaired / 10.0 && high - low < 0.8 * unpaired, "{low} {high}");
    }
}

#[test]
fn a_slip_on_the_command_line_is_no_forfeit() {
    let folder = class();
    folder.write("empty/none", "");
    for (words, cause) in [
        ("pig greedy", "2 to 500 different bots"),
        ("pig greedy gredy", "did you mean `greedy`?"),
        ("pig greedy gone.rhai", "gone.rhai: cannot read it"),
        ("pig greedy hold-at-20@X=1", "no constant `X`"),
        ("pig greedy empty", "has no .rhai file"),
        ("craps greedy random", "for 1 player, not 2"),
    ] {
        command(&folder, &format!("league {words}")).exits(2).complains(cause);
    }
}

#[test]
fn a_fault_of_the_game_is_nobodys_forfeit() {
    let folder = Folder::new();
    folder.write("g.rhai", "let rules = new_game(); fn turn(game) { ask(\"Go?\", [1, 0], went) } fn went(game, n) { game.score = 1 / n; end_game() }");
    let run = command(&folder, "league g.rhai greedy random --format json")
        .exits(2)
        .complains("the game itself failed for 1 pair");
    assert_eq!(column(&run.json(), "forfeits"), [0, 0]);
}

#[test]
fn a_game_that_does_not_end_costs_only_that_pairs_games() {
    let folder = Folder::new();
    let steps = r#"fn turn(game) { ask("Go?", ["wait", "win"], went) }
        fn went(game, choice) { if choice == "win" { win() } else { end_turn() } }"#;
    let idle = "fn choose(game) { game.moves[0] }";
    folder.write("g.rhai", format!("let rules = new_game(); {steps}")).write("a.rhai", idle).write("b.rhai", idle);
    // The budget runs out before the rounds do.
    folder.write("c.rhai", "fn choose(game) { for n in 0..50 { game.score; } game.moves[0] }");
    let spent =
        command(&folder, "league g.rhai a.rhai c.rhai --games 2 --max-operations 1500000 --format json").exits(2);
    assert_eq!(column(&spent.complains("the game does not end: after").json(), "forfeits"), [0, 0]);

    let run = command(&folder, "league g.rhai a.rhai b.rhai random --games 20 --format json").exits(2);
    let report = run.complains("Between a and b: the game does not end").complains("`--max-rounds`").json();
    let played: Vec<&Value> = report["pairs"].as_array().unwrap().iter().map(|pair| &pair["played"]).collect();
    assert_eq!((json!(played), json!(column(&report, "forfeits"))), (json!([true, true, false]), json!([0, 0, 0])));
}

#[cfg(unix)]
#[test]
fn an_interrupted_league_reports_the_pairs_that_it_finished() {
    let folder = Folder::new();
    folder.write("slow.rhai", r#"fn choose(game) { print("slow"); for n in 0..3000 { game.score; } hold() }"#);
    let report =
        super::interrupted(&folder, "league pig greedy hold-at-20 slow.rhai --set target=10 --games 20000", "slow");
    assert_eq!((&report["interrupted"], &report["pairs"].as_array().unwrap().len()), (&json!(true), &1));
    assert_eq!(column(&report, "games").iter().filter(|games| **games == 20_000).count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_bot_plays_whatever_bytes_its_path_has() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::new();
    let path = |bytes: &[u8]| folder.path("class").join(std::ffi::OsStr::from_bytes(bytes));
    std::fs::create_dir_all(path(b"\xff")).unwrap();
    std::fs::write(path(b"\xff/n.json"), "9").unwrap();
    for (name, choice) in [(&b"Ren\xe9.rhai"[..], "hold()"), (b"Ren\xe8.rhai", "7"), (b"\xff/x.rhai", "hold()")] {
        let data = if name.ends_with(b"x.rhai") { "const N = data(\"n.json\");" } else { "" };
        std::fs::write(path(name), format!("{data} fn choose(game) {{ {choice} }}")).unwrap();
    }
    for bots in ["class", "class/*.rhai class/*/*.rhai"] {
        let report =
            crate::support::shell(&folder, &format!("dicecup league pig {bots} --games 2 --format json")).json();
        assert_eq!(
            json!([column(&report, "name"), column(&report, "forfeits")]),
            json!([["Ren%E9", "x", "Ren%E8"], [0, 0, 4]])
        );
    }
}
