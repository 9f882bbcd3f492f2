//! What reaches a program, and when.

use super::{ASKS_COUNT, ASKS_SEED, PLAYS, SHORT_GAME, check, right, side_by_side};
use crate::support::{Folder, binary};

const WIRINGS: [&[&str]; 2] = [&[], &["--pipes"]];

#[test]
fn stdin_and_stdout_are_a_terminal_and_stderr_is_not() {
    let script = format!("test -t 0 && test -t 1 && ! test -t 2 || exit 3\n{}", right());
    check(&script, &[]).exits(0);
    check(&script, &["--pipes"]).exits(1).prints("exit code 3");
}

#[test]
fn the_dice_are_in_the_environment() {
    let folder = Folder::new();
    let game = "{game: tiles, seed: 42, rolls: [2], inputs: [two, Ann, Bob, r, 4, r]}";
    folder.check_script(game, "echo \"$DICECUP_SEED/$DICECUP_ROLLS\" > seen", &[]).exits(1);
    assert_eq!(folder.read("seen"), "42/2 1 3 1 2\n");
    folder
        .check_script("{game: pigs, inputs: [2, 2022]}", "echo \"$DICECUP_SEED/$DICECUP_ROLLS\" > seen", &[])
        .exits(1);
    assert!(folder.read("seen").starts_with("2022/4 2 5 4 2 3 "));
}

#[test]
fn every_byte_of_a_long_line_with_control_keys_arrives() {
    let keys = r"\x03\x04\x11\x13\x15\x16\x17\x1a\x1c\x7f\r\té";
    for (wiring, length) in WIRINGS.into_iter().flat_map(|wiring| [(wiring, 236), (wiring, 60_000)]) {
        let (folder, padding) = (Folder::new(), "x".repeat(length));
        let game = SHORT_GAME.replace("- 7", &format!("- \"7{padding}{keys}\""));
        folder
            .check_script(&game, &format!("{ASKS_COUNT}printf 'Random seed: '; head -n 1 > seen\n{PLAYS}"), wiring)
            .exits(0);
        assert_eq!(folder.read("seen"), format!("7{padding}\x03\x04\x11\x13\x15\x16\x17\x1a\x1c\x7f\r\té\n"));
    }
}

#[test]
fn the_end_of_the_input_lasts() {
    let script = format!("{}cat; cat; cat\n", right());
    for wiring in WIRINGS {
        Folder::new().check_script(&format!("{SHORT_GAME}  - eof: true\n"), &script, wiring).exits(0);
    }
}

#[test]
fn a_reader_that_takes_all_there_is_gets_one_line_at_a_time() {
    let greedy =
        |prompt: &str| format!("sleep 0.1; printf '{prompt}'; dd count=1 >> seen 2> /dev/null; echo / >> seen\n");
    for wiring in WIRINGS {
        let folder = Folder::new();
        let script = [greedy("How many players? "), greedy("Random seed: "), PLAYS.to_owned()].concat();
        folder.check_script(SHORT_GAME, &script, &[wiring, &["--timeout", "60"]].concat()).exits(0);
        assert_eq!(folder.read("seen"), "2\n/\n7\n/\n");
    }
}

#[test]
fn a_pause_that_outlasts_our_patience_passes() {
    let script = format!("{ASKS_COUNT}sleep 0.6\n{ASKS_SEED}{PLAYS}");
    for options in [&[][..], &["--match", "expect"], &["--match", "expect", "--pipes"]] {
        check(&script, &[options, &["--timeout", "5"]].concat()).exits(0);
    }
}

#[test]
fn a_program_is_judged_up_to_the_last_prompt_and_no_further() {
    let game = "{game: pigs, inputs: [2]}";
    for wiring in WIRINGS {
        let check = |script: String| Folder::new().check_script(game, &script, wiring);
        check(format!("{ASKS_COUNT}printf 'Random seed: '; exec sleep 1000")).exits(0);
        check(format!("{ASKS_COUNT}printf 'Random seed: and more'; exit 3")).exits(0);
        check(format!("{ASKS_COUNT}printf 'Random'; exit 3"))
            .exits(1)
            .prints("exit code 3")
            .prints("`seed:` is missing");
    }
}

#[test]
fn expect_takes_other_words_and_any_exit_code() {
    let game = "{game: pigs, inputs: [expect: Spieler, 2, expect: Saat, 7, expect: \"Oh\\ngewinnt\"]}";
    let script = "printf 'Spieler? '; read a; printf 'Saat? '; read b; echo Oh >&2; echo Wilbur gewinnt; exit 3";
    for wiring in WIRINGS {
        Folder::new().check_script(game, script, &[wiring, &["--match", "expect"]].concat()).exits(0);
    }
    Folder::new().check_script(game, script, &[]).exits(2).prints("use `--match expect`");
}

#[test]
#[cfg(target_os = "linux")]
fn expect_does_not_take_text_from_another_step() {
    let late = format!("{ASKS_COUNT}printf 'Seed? '; read seed; echo Random seed\n{PLAYS}");
    let run = check(&late, &["--match", "expect"]).exits(1);
    run.prints("game.yaml:7: expected `Random seed`, which was not printed").prints("| Seed?");
}

#[test]
#[ignore = "slow"]
fn reject_catches_a_line_too_many() {
    let game = format!("{SHORT_GAME}  - reject: Wilbur loses\n  - reject: Random seed\n");
    let held_back = |script: &str| format!("printf '%s\\n' \"$({script})\"");
    side_by_side([&["--match", "expect"][..], &["--match", "expect", "--pipes"]], |options| {
        let check = |script: &str| Folder::new().check_script(&game, script, options);
        let own_words = right() + "echo Bye";
        check(&own_words).exits(0);
        check(&held_back(&own_words)).exits(0);
        side_by_side(["echo Wilbur loses", "echo Wilbur loses >&2", r"printf '\033[1mWilbur\033[0m loses'"], |extra| {
            for script in [right() + extra, held_back(&(right() + extra))] {
                check(&script).exits(1).prints("game.yaml:10: `Wilbur loses` was printed").prints("| Wilbur loses");
            }
        });
    });
}

#[test]
fn expect_passes_what_exact_does_however_late_it_comes() {
    let late = format!("{ASKS_COUNT}read seed; printf 'Random seed: '\n{PLAYS}");
    for mode in ["exact", "loose", "expect"] {
        check(&late, &["--match", mode, "--timeout", "5"]).exits(0);
    }
}

#[test]
fn a_program_that_takes_over_the_terminal_gets_pipes() {
    check(&format!("test -t 0 && stty -icanon echo\n{}", right()), &[]).exits(0);
}

#[test]
fn a_pipes_input_ends_after_the_last_answer() {
    let like_node = format!("test -t 0 && stty -icanon\n{}cat", right());
    for mode in ["exact", "loose", "expect"] {
        check(&like_node, &["--match", mode]).exits(0);
        let wrong = check(&like_node.replace("wins", "loses"), &["--match", mode]).exits(1).prints("loses");
        assert!(!wrong.stdout.contains("timed out"), "{}", wrong.stdout);
    }
}

#[test]
fn a_line_that_gets_no_answer_is_read_before_the_next_is_typed() {
    let take = "sleep 0.1; dd count=1 >> seen 2> /dev/null; echo / >> seen\n";
    let script = format!("printf 'How many players? '\n{take}{take}{ASKS_SEED}{PLAYS}");
    for wiring in WIRINGS {
        let folder = Folder::new();
        folder.check_script(&SHORT_GAME.replace("  - 2\n", "  - ''\n  - 2\n"), &script, wiring).exits(0);
        assert_eq!(folder.read("seen"), "\n/\n2\n/\n");
    }
}

/// Its second prompt comes late and no read shows, so only a guess gets it its last line.
#[test]
fn a_read_that_was_seen_before_any_answer_does_not_hold_up_a_program_that_polls() {
    let polls = "bash -c 'until read -t 0; do sleep 0.01; done'";
    let script = format!("{ASKS_COUNT}read count; {polls}; {ASKS_SEED}{PLAYS}");
    let game = SHORT_GAME.replace("  - 2\n", "  - ''\n  - 2\n");
    Folder::new().check_script(&game, &script, &["--timeout", "5"]).exits(0);
}

#[test]
fn the_engine_passes_as_a_program() {
    let folder = Folder::new();
    for (suite, game) in [("pigs", "pigs"), ("yahtzee/dice-from-the-seed.yaml", "yahtzee --seed 42")] {
        folder.check_suite(&[suite], &format!("{} play {game}", shell_words::quote(binary())), &["--pipes"]).exits(0);
    }
}

#[test]
fn every_transcript_of_the_three_suites_can_check_a_program() {
    let report =
        Folder::new().check_suite(&["pigs", "tiles", "yahtzee"], "true", &["--format", "json"]).exits(1).json();
    assert_eq!((&report["errors"], &report["passed"]), (&0.into(), &0.into()));
}
