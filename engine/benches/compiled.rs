//! Compiled scripts: beside `--no-compile`, beside a Can't Stop in Rust, and beside the binary at `DICECUP_BASELINE`.

#[path = "peers/cant_stop.rs"]
mod cant_stop;
mod support;

use std::process::Command;
use std::time::Instant;

use support::workloads::sim_args;
use support::{DICECUP, Measured, ROOT, measure};

/// Each table, with about as many games as Rhai plays in a second.
const TABLES: [(&str, u64); 9] = [
    ("cant-stop random random", 150),
    ("qwixx random random", 200),
    ("tests/own/ur.rhai random random", 200),
    ("tests/own/pickomino.rhai random random", 80),
    ("tests/own/backgammon.rhai random random", 40),
    ("tests/own/knucklebones.rhai random random", 600),
    ("yahtzee yahtzee-basic", 500),
    ("cant-stop tests/bots/weighted-climber.rhai tests/bots/weighted-climber.rhai", 130),
    ("qwixx tests/bots/few-skips.rhai tests/bots/few-skips.rhai", 90),
];
/// Compiled code plays so many times those games.
const MORE_GAMES: u64 = 50;
const ROUNDS: usize = 3;

fn simulate(binary: &str, table: &str, games: u64, options: &[&str]) -> Measured {
    let table: Vec<&str> = table.split(' ').collect();
    measure(Command::new(binary).args(sim_args(&table, games, 1)).args(options).current_dir(ROOT))
}

/// The best games a second of each. They take turns, so that all meet the same machine.
fn race(table: &str, sides: &[(&str, u64, &[&str])]) -> Vec<f64> {
    let mut best = vec![0.0; sides.len()];
    for _ in 0..ROUNDS {
        for (best, &(binary, games, options)) in best.iter_mut().zip(sides) {
            *best = f64::max(*best, games as f64 / simulate(binary, table, games, options).cpu_seconds);
        }
    }
    best
}

fn beside_native(script_rate: f64) {
    const GAMES: u64 = 200_000;
    let started = Instant::now();
    let dice = cant_stop::mean_dice(GAMES);
    let rate = GAMES as f64 / started.elapsed().as_secs_f64();
    let [short, long] = [5000, 50_000].map(|games| simulate(DICECUP, TABLES[0].0, games, &[]));
    let scripted =
        serde_json::from_str::<serde_json::Value>(&long.stdout).unwrap()["rolls"].as_f64().unwrap() / 50_000.0;
    assert!((dice / scripted - 1.0).abs() < 0.01, "the two play other games: {dice} dice in each, and {scripted}");
    println!("Can't Stop in Rust: {rate:.0} games a second, of which the script has {:.3}", script_rate / rate);
    println!("cant-stop takes {:.0} MiB, and {:.0} MiB for a tenth of the games", long.peak_mib, short.peak_mib);
}

fn main() {
    let baseline = std::env::var("DICECUP_BASELINE").ok();
    println!("Games per CPU-second, and how many times those of --no-compile and of the baseline that is");
    let mut rates = Vec::new();
    for (table, games) in TABLES {
        let mut sides = vec![(DICECUP, games * MORE_GAMES, &[][..]), (DICECUP, games, &["--no-compile"])];
        sides.extend(baseline.as_deref().map(|baseline| (baseline, games, &[][..])));
        let best = race(table, &sides);
        let ratios: Vec<String> = best[1..].iter().map(|other| format!("{:6.1}", best[0] / other)).collect();
        println!("{:8.0} {}  {table}", best[0], ratios.join(" "));
        rates.push(best[0]);
    }
    beside_native(rates[0]);
}
