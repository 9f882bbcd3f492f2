//! Runs the `sh` examples, which need a terminal or the reader's own files.

use std::fs;

use super::page;
use crate::pty::Player;
use crate::support::{Folder, repo, shell};

fn text_of(path: &str) -> String {
    fs::read_to_string(repo(path)).unwrap()
}

/// Pass the Pigs in C, with some of its faults switched on.
fn pigs_with(faults: &[&str]) -> String {
    let plant = |source: String, fault: &&str| source.replace(&format!("fault(\"{fault}\")"), "1");
    faults.iter().fold(text_of("tests/program/sources/pigs.c"), plant)
}

/// A clone's suites, beside every program and file that the examples name.
pub fn readers_folder() -> Folder {
    let (folder, checking) = (Folder::new(), page("checking-programs.md"));
    let dice = checking.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    folder.write("pig.c", pigs_with(&[])).write("game.yaml", text_of("transcripts/tiles/two-players.yaml"));
    folder.write("yahtzee.py", text_of("tests/program/sources/yahtzee.py")).write("dice.py", dice);
    folder.write("craps.adapter.yaml", text_of("tests/referee/programs/craps.yaml"));
    let class =
        [pigs_with(&[]), pigs_with(&["unchecked-seed"]), "no C".to_owned(), pigs_with(&["unchecked-seed", "crash"])];
    for (source, number) in class.iter().zip(1..) {
        folder.write(&format!("submissions/student-{number}/pig.c"), source);
        folder.write(&format!("submissions/student-{number}/craps.py"), text_of("tests/referee/programs/craps.py"));
    }
    let suites = shell_words::quote(repo("transcripts").to_str().unwrap()).into_owned();
    shell(&folder, &format!("cp -R {suites} . && cc -o pig pig.c && cp pig solution")).exits(0);
    folder
}

/// Runs one line, and gives what it printed to a pipe.
pub fn run_line(folder: &Folder, line: &str) -> String {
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
        return shell(folder, &line).exits(0).stdout;
    }
    String::new()
}

#[test]
fn the_students_page_shows_a_real_failure() {
    let (folder, page) = (readers_folder(), page("students.md"));
    folder.write("pig.c", pigs_with(&["wrong-error-text"]));
    let shown = page.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let check = "cc -o pig pig.c && dicecup check transcripts/pigs --program ./pig";
    shell(&folder, check).exits(1).prints(shown);
}
