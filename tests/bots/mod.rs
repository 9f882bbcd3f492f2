//! The bot writer's tools.

mod data;
mod each_game;
#[cfg(unix)]
mod external;
#[cfg(unix)]
mod interrupts;
mod league;
mod looking_ahead;
mod parameters;
mod positions;
mod sweeps;
mod trained;
mod typed_dice;

use serde_json::Value;

use crate::support::{Folder, assert_near, command, json};

const CAREFUL: &str = "const ENOUGH = 25;
fn choose(game) {
    let end_is_near = game.scores.max() >= game.rules.target - 20;
    if game.turn_points >= ENOUGH && !end_is_near { hold() } else { roll() }
}";

/// Starts a command, and sends it a signal once its stderr has the line `is_ready`. The output is whole only when all
/// the programs that share that stderr have ended too.
#[cfg(unix)]
fn signalled(folder: &Folder, line: &str, is_ready: &str, signal: rustix::process::Signal) -> std::process::Output {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};
    let mut child = Command::new(crate::support::binary())
        .args(shell_words::split(line).unwrap())
        .arg("--no-cache")
        .current_dir(folder.path(""))
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stderr, mut rest) = (BufReader::new(child.stderr.take().unwrap()), Vec::new());
    assert!(stderr.by_ref().lines().any(|line| line.unwrap() == is_ready), "{line}");
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), signal).unwrap();
    stderr.read_to_end(&mut rest).unwrap();
    std::process::Output { stderr: rest, ..child.wait_with_output().unwrap() }
}

/// Presses Ctrl-C at that line, and gives the JSON.
#[cfg(unix)]
fn interrupted(folder: &Folder, line: &str, is_ready: &str) -> Value {
    let output = signalled(folder, &format!("{line} --format json"), is_ready, rustix::process::Signal::INT);
    assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted after"), "{output:?}");
    assert_eq!(output.status.code(), Some(130));
    serde_json::from_slice(&output.stdout).unwrap()
}
