//! `--game` and `--set`, which change every transcript of a suite.

use super::{SHORT_GAME, right};
use crate::support::{Folder, shell};

/// A suite in the standard game's words, a variant with another default seed, and a program written to that.
fn handout() -> Folder {
    let folder = Folder::new();
    folder.write("suite/a.yaml", format!("{SHORT_GAME}  - expect: with 15 points\n"));
    folder.write("my rules.rhai", "let rules = game(\"pigs\");\nrules.default_seed = 5;\n");
    folder.write(
        "suite/b.yaml",
        "{game: pigs, set: {target: 15}, rolls: [Snouter], inputs: [2, -1, expect: Using 2022]}",
    );
    let complains = "[ $seed = 7 ] || echo 'Invalid random seed. Using 5 instead.' >&2\necho 'Wilbur rolls";
    folder.write("game.sh", right().replace("echo 'Wilbur rolls", complains));
    folder
}

#[test]
fn a_program_is_compared_with_the_other_game_and_the_old_steps_are_set_aside() {
    let folder = handout();
    let check = |options: &[&str]| folder.run(&[&["check", "suite", "--program", "sh game.sh"], options].concat());
    check(&[]).exits(1).prints("1 passed, 1 failed");
    for change in [["--game", "my rules.rhai"], ["--set", "default_seed=5"]] {
        check(&change).exits(0).prints("2 passed");
        check(&[&change[..], &["--match", "loose"]].concat()).exits(0);
        check(&[&change[..], &["--match", "expect"]].concat()).exits(1).prints("expected `Using 2022`");
    }
    check(&["--game", "my rules.rhai", "--set", "default_seed=6"]).exits(1).prints("expected `6 instead.`");
    check(&["--set", "target=16"]).exits(1).prints("0 passed");
}

#[test]
fn the_commands_after_a_failure_use_the_other_game() {
    let folder = handout();
    let run = folder.run(&[
        "check",
        "suite",
        "--program",
        "sh game.sh",
        "--game",
        "my rules.rhai",
        "--set",
        "default_seed=6",
    ]);
    let command = |label: &str| run.stdout.split(label).nth(1).unwrap().lines().next().unwrap();
    shell(&folder, command("To see the whole game:")).exits(0).prints("Using 6 instead.");
    shell(&folder, command("To check it again:")).exits(1).prints("expected `6 instead.`");
}

#[test]
fn without_a_program_the_steps_must_hold_on_the_other_game() {
    let folder = handout();
    folder.run(&["check", "--no-snapshots", "suite"]).exits(0);
    folder
        .run(&["check", "--no-snapshots", "suite", "--game", "my rules.rhai"])
        .exits(1)
        .prints("Using 5")
        .prints("1 passed, 1 failed");
}

#[test]
fn a_game_or_setting_that_does_not_fit_is_an_error() {
    let folder = handout();
    folder.write("bad.rhai", "let rules = game(\"pigs\");\nrules.goal = 5;\n");
    let check = |options: &[&str]| folder.run(&[&["check", "suite"], options].concat()).exits(2);
    assert_eq!(check(&["--game", "bad.rhai"]).complains("bad.rhai:2").stdout, "");
    check(&["--game", "absent.rhai"]).complains("absent.rhai");
    check(&["--set", "goal=5"]).prints("goal").prints("b.yaml: the same");
    folder.write("suite/c.yaml", "game: tiles\n");
    check(&["--game", "my rules.rhai"]).prints("c.yaml:1: this transcript is for another game than `--game` names");
}
