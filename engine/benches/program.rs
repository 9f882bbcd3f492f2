//! `dicecup check --program` beside cram, on the same 200 games of a C Pass the Pigs.

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use support::{best_of, dicecup, folder_for_cram, measure, python_tool, record_with_cram};

const GAMES: usize = 200;

fn main() {
    let cram = python_tool("cram==0.7", "cram");
    let folder = folder_for_cram();
    let folder = folder.path();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/program/sources/pigs.c");
    measure(Command::new("cc").args(["-O2", "-o"]).arg(folder.join("pig")).arg(source));
    let program = shell_words::quote(folder.join("pig").to_str().unwrap()).into_owned();

    for seed in 0..GAMES {
        let players = 2 + seed % 9;
        fs::write(folder.join(format!("{seed}.yaml")), format!("game: pigs\ninputs: [{players}, {seed}]\n")).unwrap();
        fs::write(folder.join(format!("{seed}.t")), format!("  $ printf '{players}\\n{seed}\\n' | {program}\n"))
            .unwrap();
    }
    record_with_cram(&cram, folder, GAMES);

    let theirs = best_of(7, Command::new(&cram).arg(folder));
    println!("{GAMES} games of a C Pass the Pigs");
    println!("cram 0.7                             {:6.3} s", theirs.wall_seconds);
    for threads in [&[][..], &["--threads", "1"]] {
        let ours = best_of(7, dicecup(&["check", "--program", &program]).arg(folder).args(threads));
        assert!(ours.stdout.contains(&format!("{GAMES} passed")));
        let (label, ratio) = (threads.join(" "), theirs.wall_seconds / ours.wall_seconds);
        println!("dicecup check --program {label:12} {:6.3} s  {ratio:.1} times as fast", ours.wall_seconds);
    }
}
