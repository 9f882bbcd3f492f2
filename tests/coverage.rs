//! `check --coverage`, and `rules.invariant`.

use serde_json::{Value, json};

use crate::support::{Folder, repo};

const GAME: &str = r#"let rules = new_game();
rules.seats = 1; rules.rounds = 2;
fn turn(game) { roll(1, rolled) }
fn rolled(game, dice) {
    if dice[0] == 6 {
        game.scoer = 0;
    }
    if dice[0] > 4 { game.say("High!"); }
    game.score += switch dice[0] { 1 => 10, _ => dice[0] };
    ask("Again?", ["yes", "no"], decided)
}
fn decided(game, _choice) { end_turn() }
"#;

fn with_game() -> Folder {
    let folder = Folder::new();
    folder.write("mine.rhai", GAME);
    folder.write("transcripts/a.yaml", "{game: ../mine.rhai, players: [Ann], rolls: [2, 2], inputs: [yes, no]}");
    folder.write("transcripts/deep/b.yaml", "{game: ../../mine.rhai, players: [Ann], rolls: [2], inputs: []}");
    folder.run(&["check", "--update"]).exits(0);
    folder
}

fn coverage(folder: &Folder, options: &[&str]) -> Value {
    folder.run(&[&["check", "--coverage", "--format", "json"], options].concat()).exits(0).json()["coverage"].take()
}

fn lcov(folder: &Folder, options: &[&str]) -> String {
    folder.run(&[&["check", "--lcov", "lcov.info"], options].concat()).exits(0);
    folder.read("lcov.info").lines().filter(|line| !line.starts_with("SF:")).collect::<Vec<_>>().join(" ")
}

#[test]
fn it_shows_the_lines_and_branches_that_did_not_run() {
    let folder = with_game();
    insta::assert_snapshot!(folder.run(&["check", "--coverage"]).exits(0).stdout);
    let wanted = json!([{
        "path": "mine.rhai", "lines": 9, "covered": 8, "missed": [6],
        "branches": 6, "branches_covered": 3, "missed_branches": [5, 8, 9],
    }]);
    assert_eq!(coverage(&folder, &[]), wanted);
    assert!(folder.run(&["check", "--format", "json"]).json().get("coverage").is_none());
    folder.run(&["check", "--coverage", "--format", "junit"]).exits(0).complains("mine.rhai: 8 of 9 lines");
}

#[test]
fn too_little_fails() {
    let folder = with_game();
    folder.run(&["check", "--min-coverage", "88.8"]).exits(0);
    folder.run(&["check", "--min-coverage", "89%"]).exits(1).complains("mine.rhai: less than 89%");
    folder.run(&["check", "--min-coverage", "101"]).exits(2).complains("from 0 to 100");
    folder
        .run(&["check", "--min-coverage", "1", repo("transcripts/tiles").to_str().unwrap()])
        .exits(1)
        .complains("nothing to measure");
}

#[test]
fn the_counts_are_the_same_on_any_threads_and_either_path() {
    let folder = with_game();
    let wanted = "TN: BRDA:5,0,0,0 BRDA:5,0,1,3 BRDA:8,0,2,0 BRDA:8,0,3,3 BRDA:9,0,4,0 BRDA:9,0,5,3 BRF:6 BRH:3 \
                  DA:1,1 DA:2,1 DA:3,3 DA:5,3 DA:6,0 DA:8,3 DA:9,3 DA:10,3 DA:12,2 LF:9 LH:8 end_of_record";
    for options in [&["--threads", "1"][..], &["--threads", "4"], &["--no-compile"], &["--step-cache", "0"]] {
        assert_eq!(lcov(&folder, options), wanted, "{options:?}");
    }
    folder.run(&["check", "--lcov", "mine.rhai"]).exits(2).complains("no LCOV file");
    assert_eq!(folder.read("mine.rhai"), GAME);
}

#[test]
fn what_only_a_bot_has_thought_of_does_not_count() {
    let folder = Folder::new();
    folder.write("mine.rhai", GAME.replace("scoer", "score"));
    let bot = "fn choose(game) {\n    if game.score > 50 {\n        return choice(\"no\");\n    }\n    game.moves.max_by(|it| game.playouts(it, 50).score)\n}";
    folder.write("bot.rhai", bot);
    for name in ["../bot.rhai", "optimal"] {
        let transcript = format!("{{game: ../mine.rhai, players: [bot:{name}], rolls: [2, 2], inputs: []}}");
        folder.write(&format!("transcripts/{}.yaml", name.len()), transcript);
    }
    let scripts = coverage(&folder, &["--update"]);
    assert_eq!(
        [0, 1].map(|at| (&scripts[at]["path"], &scripts[at]["missed"])),
        [(&json!("bot.rhai"), &json!([3])), (&json!("mine.rhai"), &json!([6]))]
    );
}

#[test]
fn a_variant_counts_the_cases_that_play_has_used() {
    let two_ways = |condition: &str, yes: &str, no: &str| format!("if {condition} {{\n{yes}\n}} else {{\n{no}\n}}");
    for (rule, transcript) in [
        (
            format!("game(\"pig\"); rules.outcome = |dice| {};", two_ways("dice[0].value == 6", "\"bust\"", "2")),
            "players: [A, B], rolls: [3]",
        ),
        (
            format!("game(\"tiles\"); rules.points = |tile| {};", two_ways("tile == 9", "5", "1")),
            "players: [A], rolls: [1, 2], inputs: [r, 3]",
        ),
        (
            format!("game(\"tiles\"); rules.dice_for = |open| {};", two_ways("open.len() == 1", "1", "2")),
            "players: [A], inputs: [r]",
        ),
        (
            format!("game(\"tiles\"); rules.moves = |open, dice| {};", two_ways("dice[0] == 6", "[]", "dice")),
            "players: [A], rolls: [1, 2], inputs: [r]",
        ),
        (
            format!(
                "game(\"yahtzee\"); rules.rolls = 1; rules.category(\"Low\", |dice| {});",
                two_ways("6 in dice", "0", "9")
            ),
            "players: [A], rolls: [1, 1, 2, 2, 3], inputs: [Low]",
        ),
    ] {
        let folder = Folder::new();
        folder
            .write("mine.rhai", format!("let rules = {rule}"))
            .write("transcripts/a.yaml", format!("{{game: ../mine.rhai, {transcript}}}"));
        let scripts = coverage(&folder, &["--update"]);
        assert_eq!((scripts.as_array().unwrap().len(), &scripts[0]["missed"]), (1, &json!([2])), "{rule}");
    }
}

#[test]
fn probes_change_no_snapshot() {
    let run = crate::support::run(&[
        "check",
        "--coverage",
        repo("transcripts/qwixx").to_str().unwrap(),
        repo("transcripts/pig").to_str().unwrap(),
    ]);
    run.exits(0).prints("qwixx: ").prints("keep-pace: ");
}

#[test]
#[ignore = "needs genhtml"]
fn genhtml_reads_the_lcov() {
    let folder = with_game();
    let bundled = repo("transcripts/hog");
    for (path, summary) in [("transcripts", "(8 of 9 lines)"), (bundled.to_str().unwrap(), "(11 of 11 lines)")] {
        folder.run(&["check", path, "--lcov", "lcov.info"]).exits(0);
        let mut genhtml = std::process::Command::new("genhtml");
        let output = genhtml
            .args(["--branch-coverage", "-o", "html", "lcov.info"])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains(summary), "{output:?}");
    }
}

#[test]
fn an_invariant_is_tried_in_play_but_not_in_sim_or_the_solver() {
    let folder = Folder::new();
    let with = |invariant: &str| {
        folder.write(
            "mine.rhai",
            format!("{}let most = 4; rules.invariant({invariant});", GAME.replace("scoer", "score")),
        )
    };
    let replay =
        |rolls: &str| folder.pipe(&[], format!("{{game: mine.rhai, players: [Ann], rolls: {rolls}, inputs: [yes]}}"));
    with("\"scores stay low\", |game| game.players.all(|player| player.score <= most)");
    replay("[2, 2]").exits(0);
    replay("[2, 3]")
        .exits(2)
        .complains("the invariant `scores stay low` is broken")
        .complains("mine.rhai:13")
        .complains("scores [5]");
    folder.run(&["play", "mine.rhai", "--players", "bot:random", "--seed", "1"]).exits(2).complains("is broken");
    folder.run(&["sim", "mine.rhai", "--games", "20"]).exits(0);
    folder.run(&["solve", "mine.rhai"]).exits(0);
    for (invariant, complaint) in [
        ("\"a\", |game| game.score", "must return `true` or `false`"),
        ("\"a\", |game| { game.score = 1; true }", "an invariant cannot"),
        ("\"a\", |game, more| true", "needs a function `|game| …`"),
        ("\"at once\", |game| false", "`at once` is broken"),
    ] {
        with(invariant);
        replay("[2, 2]").exits(2).complains(complaint);
    }
    folder.write("mine.rhai", "let rules = game(\"hog\"); rules.invariant(\"low\", |game| game.scores.max() < 5);");
    folder
        .pipe(&[], "{game: mine.rhai, players: [A, B], rolls: [6], inputs: [1]}")
        .exits(2)
        .complains("`low` is broken");
}
