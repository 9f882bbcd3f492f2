//! `dicecup referee`, against real programs.

mod adapters;
mod dice;
mod endings;
mod examples;
mod manual;
mod probes;
mod scores;
mod screens;
mod stand_ins;

use std::process::Command;

use crate::support::{Folder, Run, repo, shell};

/// Pig to 10, which [`SHORT_GAME`] plays.
const SHORT_ADAPTER: &str = r#"game: pig
set: {target: 10}
players: [Ann, Bob]
reads: ["{player} rolls {roll}", "{winner} wins with {score}"]
prompts:
  "Ready?": ""
"#;
const SHORT_GAME: &str =
    "printf 'Ready? '; read line; printf 'Ann rolls 1\\nBob rolls 6\\nBob rolls 5\\nBob wins with 11\\n'";

/// Referees a shell script.
fn referee(adapter: impl AsRef<[u8]>, script: &str, options: &[&str]) -> Run {
    let games: &[&str] =
        if options.contains(&"--games") || options.contains(&"--show") { &[] } else { &["--games", "1"] };
    let folder = Folder::new();
    folder.write("a.yaml", adapter).write("game.sh", script);
    folder.run(&[&["referee", "a.yaml", "--program", "sh game.sh"], games, options].concat())
}

/// The kinds of fault in a JSON report.
fn kinds(run: &Run) -> Vec<String> {
    run.json()["faults"].as_array().unwrap().iter().map(|fault| fault["kind"].as_str().unwrap().to_owned()).collect()
}

/// The faults of a program that prints this and asks nothing.
#[track_caller]
fn faults(adapter: &str, screen: &str) -> Vec<String> {
    let run = referee(adapter, &format!("cat <<'END'\n{screen}\nEND"), &["--format", "json"]);
    assert!(run.code < 2, "{}", run.stderr);
    kinds(&run)
}

/// The command for Python. `python3` may be a version manager's script, which takes longer to start than a game takes.
fn python(folder: &Folder) -> String {
    let path = shell(folder, "python3 -c 'import sys; print(sys.executable)'").exits(0).stdout;
    format!("{} -S", shell_words::quote(path.trim()))
}

/// A folder with the stand-in programs and their adapters, and with one of them compiled as `game`.
fn stand_in(source: &str) -> Folder {
    let folder = Folder::new();
    for entry in std::fs::read_dir(repo("tests/referee/programs")).unwrap().map(Result::unwrap) {
        folder.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    let compiler = match source.rsplit('.').next() {
        Some("c") => "cc",
        Some("cpp") => "g++",
        _ => return folder,
    };
    let output = Command::new(compiler).args(["-o", "game", source]).current_dir(folder.path(".")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    folder
}
