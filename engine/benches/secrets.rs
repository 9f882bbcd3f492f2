//! Solves Liar's Dice on one thread, beside `OpenSpiel`'s CFR+.

mod support;

use std::process::Command;

use serde_json::Value;

use support::{Measured, ROOT, dicecup, measure, python_tool};

fn solve(script: &str, bound: &str) -> (Measured, f64) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.rhai"), script).unwrap();
    let args = ["solve", "game.rhai", "--set", "dice=1", "--threads", "1", "--no-cache", "--format", "json"];
    let solved = measure(dicecup(&args).args(["--bound", bound]).current_dir(folder.path()));
    let chance = serde_json::from_str::<Value>(&solved.stdout).unwrap()["win_chance"][0].as_f64().unwrap();
    (solved, chance)
}

fn main() {
    let script = std::fs::read_to_string(format!("{ROOT}/scripts/games/liars-dice.rhai")).unwrap();
    let (uneven, chance) = solve(&format!("{script}fn setup(game) {{ game.score = 2; }}"), "0.00001");
    println!("Two dice against one: {chance:.6}, in {:.1} s and {:.0} MiB", uneven.cpu_seconds, uneven.peak_mib);

    // In OpenSpiel the 6 is wild, and may be bid.
    let changes = [
        ("lowest..=6", "1..=6"),
        ("if game.rules.wild { player.cup.count(1) }", "if face < 6 { player.cup.count(6) }"),
    ];
    // Its exploitability, of a game worth 1 or -1, is twice our bound.
    let (ours, chance) = solve(&changes.iter().fold(script, |script, (old, new)| script.replace(old, new)), "0.0005");
    let peer = format!("{ROOT}/engine/benches/peers/open_spiel_liars.py");
    let printed = measure(Command::new(python_tool("open_spiel", "python")).arg(peer)).stdout;
    let theirs: Vec<f64> = printed.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!((theirs[1] - chance).abs() < 0.001, "the two have other rules: {chance} and {}", theirs[1]);
    let (seconds, ratio) = (ours.cpu_seconds, theirs[0] / ours.cpu_seconds);
    println!(
        "One die each: {seconds:.2} s to an exploitability of 0.001, and OpenSpiel {:.1} s: {ratio:.0} times as fast",
        theirs[0]
    );
}
