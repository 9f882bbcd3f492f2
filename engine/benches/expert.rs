//! Trains a bot for each game with the usual effort, and plays it against the best rival at hand.
//!
//! Words after `--` pick the rows whose game contains one of them.

mod support;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use support::{DICECUP, Measured, ROOT, measure};

/// Each game, with the rivals and the number of games against them.
const TABLES: [(&str, &[&str], u64); 11] = [
    ("cant-stop", &["tests/bots/weighted-climber.rhai"], 10_000),
    ("qwixx", &["tests/bots/few-skips.rhai"], 4000),
    ("tests/own/ur.rhai", &["tests/bots/wary-racer.rhai"], 4000),
    ("tests/own/pickomino.rhai", &["tests/bots/worm-counter.rhai"], 4000),
    ("tests/own/backgammon.rhai", &["random"], 500),
    ("tests/own/knucklebones.rhai", &["greedy"], 10_000),
    ("liars-dice", &["tests/bots/likeliest-move.rhai"], 2000),
    ("pig", &["optimal"], 200_000),
    ("hog", &["optimal"], 100_000),
    ("farkle", &["optimal"], 20_000),
    ("pig", &["hold-at-20", "hold-at-20"], 100_000),
];

fn run(args: &[&str]) -> Measured {
    measure(Command::new(DICECUP).args(args).args(["--format", "json", "--no-cache"]).current_dir(ROOT))
}

fn train(game: &str, seats: usize, options: &[&str], out: &str) -> Measured {
    run(&[&["train", game, "--seats", &seats.to_string(), "--out", out, "--force"], options].concat())
}

/// The first bot's results, and the time of a decision in microseconds.
fn play(game: &str, bots: &[&str], games: u64) -> (Value, f64) {
    let played = run(&[&["sim", game, "--games", &games.to_string()], bots].concat());
    let report: Value = serde_json::from_str(&played.stdout).unwrap();
    (report["bots"][0].clone(), 1e6 * played.cpu_seconds / report["decisions"].as_f64().unwrap())
}

fn threads(out: &str) {
    let on = |threads| (train("cant-stop", 2, &["--threads", threads], out), std::fs::read(out).unwrap());
    let [(one, first), (two, second)] = ["1", "2"].map(on);
    assert!(first == second, "one thread and two have written other bytes");
    let ratio = one.wall_seconds / two.wall_seconds;
    println!("cant-stop takes {:.1} s on one thread; two are {ratio:.2} times as fast", one.wall_seconds);
}

fn qwixx_alone(folder: &Path, out: &str) {
    let script = std::fs::read_to_string(Path::new(ROOT).join("scripts/games/qwixx.rhai")).unwrap();
    let game = folder.join("alone.rhai");
    std::fs::write(&game, script.replace("rules.seats = 2..=5", "rules.seats = 1")).unwrap();
    for effort in ["1", "4"] {
        train(game.to_str().unwrap(), 1, &["--effort", effort], out);
        let score = &play(game.to_str().unwrap(), &[out], 10_000).0["mean_score"];
        println!("Qwixx alone, with an effort of {effort}, averages {:.1}", score.as_f64().unwrap());
    }
}

fn study() {
    for options in [["--games", "4000"], ["--games", "16000"], ["--seats", "3"]] {
        let Measured { wall_seconds, peak_mib, .. } = run(&[&["study", "cant-stop"], &options[..]].concat());
        println!("study cant-stop {}: {wall_seconds:.1} s on the wall, and {peak_mib:.0} MiB", options.join(" "));
    }
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("trained.bot");
    let out = out.to_str().unwrap();
    println!("Processor seconds and MiB of training, percent of wins, and microseconds for a decision of either side");
    for (game, rivals, games) in TABLES.into_iter().filter(|(game, ..)| is_wanted(game)) {
        let Measured { cpu_seconds, peak_mib, .. } = train(game, 1 + rivals.len(), &[], out);
        let (bot, micros) = play(game, &[&[out], rivals].concat(), games);
        let wins = 100.0 * bot["win_rate"].as_f64().unwrap();
        println!("{cpu_seconds:5.1} {peak_mib:4.0} {wins:5.1} {micros:5.0}  {game} against {}", rivals.join(", "));
    }
    if is_wanted("threads") {
        threads(out);
    }
    if is_wanted("study") {
        study();
    }
    if is_wanted("alone") {
        qwixx_alone(folder.path(), out);
    }
}
