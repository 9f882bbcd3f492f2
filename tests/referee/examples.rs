//! Programs in Python that show only the sums of their dice.

use serde_json::Value;

use super::{kinds, python, stand_in};

/// The report on a program with these arguments, which must have just these kinds of fault.
#[track_caller]
fn verdict(name: &str, planted: &str, options: &[&str], wanted: &[&str]) -> Value {
    let folder = stand_in("");
    let (adapter, program) = (format!("{name}.yaml"), format!("{} {name}.py {planted}", python(&folder)));
    let run = folder.run(&[&["referee", &adapter, "--program", &program, "--format", "json"], options].concat());
    assert_eq!(kinds(&run), wanted, "{}", run.stdout);
    run.exits((!wanted.is_empty()).into()).json()
}

#[test]
#[ignore = "needs Python"]
fn sums_are_held_to_their_exact_chances() {
    assert_eq!(verdict("craps", "", &[], &[])["dice"]["judged"], true);
    verdict("craps", "flat", &[], &["unfair-die"]);
    verdict("sums", "stuck", &[], &["unfair-die"]);
}

#[test]
#[ignore = "needs Python, and waits for the clock"]
fn short_games_that_are_seeded_by_the_clock_get_a_verdict() {
    let report = verdict("craps", "clock", &[], &[]);
    assert!(report["games"] == 200 && report["dice"]["judged"] == true && report["dice"]["repeated"] == true);
}

#[test]
#[ignore = "needs Python"]
fn the_throw_that_ends_a_game_need_not_be_shown() {
    let report = verdict("sums", "quiet", &["--probe"], &[]);
    assert!(report["faultless"] == 200 && report["dice"]["judged"] == true, "{report:#}");
    verdict("sums", "quiet stuck", &[], &["unfair-die"]);
    for planted in ["early", "quiet early"] {
        verdict("sums", planted, &[], &["ended-early"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_tile_that_is_named_twice_must_be_refused() {
    verdict("sums", "", &["--probe"], &[]);
    verdict("sums", "twice", &["--probe", "--games", "40"], &["illegal-move-accepted"]);
}
