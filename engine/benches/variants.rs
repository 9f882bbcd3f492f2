//! How long each bundled variant takes to load, as the whole of `dicecup list NAME`.

mod support;

use std::fs;
use std::path::Path;

use support::{best_of, dicecup};

const GOAL_MS: f64 = 100.0;

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/variants");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut variants: Vec<String> = files.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect();
    variants.sort();

    let mut slowest = 0.0_f64;
    for game in ["tiles", "yahtzee", "pigs"].into_iter().chain(variants.iter().map(String::as_str)) {
        let run = best_of(10, &mut dicecup(&["list", game]));
        let milliseconds = 1000.0 * run.wall_seconds;
        println!("{game:<18}{milliseconds:6.1} ms{:6.1} MiB", run.peak_mib);
        slowest = slowest.max(milliseconds);
    }
    println!("The slowest takes {:.0}% of the goal of {GOAL_MS} ms.", 100.0 * slowest / GOAL_MS);
}
