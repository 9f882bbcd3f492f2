//! Runs the `sh` examples, which need a terminal or the reader's own files.

use std::fs;

use crate::pty::Player;
use crate::support::{Folder, block, repo, shell, with_suites};

/// A clone's suites, beside every program and file that the examples name.
pub fn readers_folder() -> Folder {
    let folder = with_suites();
    for (name, source) in [
        ("pig.c", "tests/program/sources/pigs.c"),
        ("submissions/ann/pig.c", "tests/program/sources/pigs.c"),
        ("submissions/ann/craps.py", "tests/referee/programs/craps.py"),
        ("craps.adapter.yaml", "tests/referee/programs/craps.yaml"),
        ("yahtzee.py", "tests/program/sources/yahtzee.py"),
        ("game.yaml", "transcripts/tiles/two-players.yaml"),
    ] {
        folder.write(name, fs::read(repo(source)).unwrap());
    }
    folder.write("dice.py", block("checking-programs.md", "python", "dice.py"));
    shell(&folder, "cc -o pig pig.c && cp pig solution").exits(0);
    folder
}

pub fn run_line(folder: &Folder, line: &str) {
    let line = line.split(" #").next().unwrap().replace("cargo run --release", "dicecup");
    let in_terminal = || Player::start(folder, &line["dicecup".len()..], &[]);
    if line.starts_with("dicecup board") {
        let mut player = in_terminal();
        player.sees("q quit");
        player.press("q");
        player.finish();
    } else if line.starts_with("dicecup play") {
        let mut player = in_terminal();
        player.answer(Player::PROMPT_MARK, "/quit");
        player.finish();
    } else if !line.contains("cargo ") {
        shell(folder, &line).exits(0);
    }
}
