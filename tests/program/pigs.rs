//! The Pigs suite against a C program, and against each fault of real solutions planted in it.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use super::{failures, side_by_side};
use crate::support::{Folder, block, repo};

/// The fault, the transcript about it, what that says, and whether nearly all the others still pass.
const FAULTS: [(&str, &str, &str, bool); 13] = [
    ("int-seed", "seed-2147483648", "printed `Invalid random seed. Using 2022 instead.`, where no more is", true),
    ("negative-seed", "seed-negative", "`Invalid random seed. Using 2022 instead.` is missing", true),
    ("unchecked-seed", "seed-not-a-number", "`Invalid random seed. Using 2022 instead.` is missing", true),
    ("octal", "count-with-leading-zero", "expected `Dr. Dorian rolls the`, but it printed `Wilbur rolls", true),
    ("errors-on-stdout", "count-11", "Using 2 instead.` went to stdout, but belongs on stderr", false),
    (
        "wrong-error-text",
        "count-11",
        "stderr differs at line 1, column 35: expected `2 instead.`, but it printed `2.`",
        true,
    ),
    (
        "count-kept",
        "count-11",
        "line 3, column 1: expected `Wilbur rolls the pig...`, but it printed `John rolls",
        true,
    ),
    ("trailing-spaces", "two-players", "line 1, column 91: only trailing spaces differ", false),
    ("wrong-wrap", "wraps-to-the-first-player", "expected `Wilbur rolls the pig...`, but it printed `Charlotte", false),
    (
        "misses-100",
        "win-at-exactly-100",
        "expected a new line with `Charlotte wins with 100 points!`, but this one goes on",
        false,
    ),
    ("exit-code", "two-players", "ended with exit code 1, not 0", false),
    ("crash", "ten-players", "crashed with SIGSEGV", true),
    ("retries", "count-not-a-number", "the program loops: it was stopped after printing 1 MiB", true),
];

fn compiled() -> Folder {
    let folder = Folder::new();
    folder.add_source("pigs.c").compile("cc", &["-o", "pig", "pigs.c"]);
    folder
}

#[test]
fn a_right_program_passes_in_every_mode() {
    let folder = compiled();
    for mode in ["exact", "loose", "expect"] {
        let run = folder.check_suite(&["pigs"], "./pig", &["--match", mode]).exits(0).prints(" passed");
        assert_eq!(run.stderr, "");
    }
}

#[test]
fn each_fault_is_caught_and_named() {
    let folder = compiled();
    for (fault, transcript, message, is_narrow) in FAULTS {
        let failed =
            failures(&folder.check_suite(&["pigs"], &format!("./pig {fault}"), &["--format", "json"]).exits(1));
        let named = failed.iter().any(|(name, messages)| name == transcript && messages.contains(message));
        assert!(named && (!is_narrow || failed.len() <= 5), "{fault}: {failed:#?}");
    }
}

#[test]
fn an_octal_seed_is_caught_by_the_transcript_that_explains_it() {
    compiled().check_suite(&["pigs/seed-with-leading-zero.yaml"], "./pig octal", &[]).exits(1).prints("With %i");
}

#[test]
fn loose_forgives_spaces_but_not_the_wrong_stream() {
    let folder = compiled();
    folder.check_suite(&["pigs"], "./pig trailing-spaces", &["--match", "loose"]).exits(0);
    folder.check_suite(&["pigs"], "./pig errors-on-stdout", &["--match", "loose"]).exits(1).prints("went to stdout");
}

#[test]
#[ignore = "slow"]
fn an_endless_loop_fails_and_the_other_transcripts_still_run() {
    let paths = ["pigs/ten-players.yaml", "pigs/two-players.yaml"];
    let run = compiled().check_suite(&paths, "./pig spin", &["--timeout", "3", "--threads", "1"]).exits(1);
    run.prints("ten-players.yaml:4: the program loops: it timed out after 3 s").prints("1 passed, 1 failed");
}

#[test]
#[ignore = "slow"]
fn buffered_output_and_pauses_pass() {
    let folder = compiled();
    let paths = ["pigs/count-11.yaml", "pigs/no-input.yaml"];
    folder.check_suite(&["pigs"], "./pig unflushed", &[]).exits(0);
    folder.check_suite(&paths, "./pig pause", &[]).exits(0);
    folder.check_suite(&paths, "./pig", &["--pipes"]).exits(0);
}

#[test]
#[ignore = "slow"]
fn output_that_is_piped_on_passes_in_every_mode() {
    let folder = compiled();
    folder.write("unfinished.yaml", "{game: pigs, inputs: [expect: players, 2, expect: seed]}");
    let own_words = "{game: pigs, inputs: [expect: Wie viele, 2, expect: seed, 2022, expect: Wilbur wins]}";
    folder.write("own.yaml", own_words);
    side_by_side(["exact", "loose", "expect"], |mode| {
        folder.check_suite(&["pigs"], "sh -c './pig | cat'", &["--match", mode]).exits(0).prints("26 passed");
        folder.run(&["check", "unfinished.yaml", "--program", "sh -c './pig | cat'", "--match", mode]).exits(0);
    });
    let translated = "sh -c './pig | sed \"s/How many/Wie viele/\"'";
    folder.run(&["check", "own.yaml", "--program", translated, "--match", "expect"]).exits(0);
}

#[test]
fn a_program_that_reads_words_passes_the_core_suite_and_is_told_of_scanf() {
    let folder = compiled();
    folder.check_suite(&["pigs-core"], "./pig reads-words", &[]).exits(0).prints("21 passed");
    let run = folder.check_suite(&["pigs-scanf"], "./pig reads-words", &[]).exits(1).prints("3 passed, 2 failed");
    assert!(!run.prints("answers with the rest of the last line").stdout.contains("a read too many"));
    folder.check_suite(&["pigs/two-players.yaml"], "./pig reads-ahead", &[]).exits(1).prints("a read too many");
}

#[test]
fn the_two_parts_of_the_suite_make_up_the_whole() {
    let files = |suites: &[&str]| {
        let entries = suites.iter().flat_map(|suite| repo("transcripts").join(suite).read_dir().unwrap());
        let read = |entry: std::fs::DirEntry| (entry.file_name(), std::fs::read_to_string(entry.path()).unwrap());
        let mut files: Vec<_> = entries.map(|entry| read(entry.unwrap())).collect();
        files.sort();
        files
    };
    assert_eq!(files(&["pigs-core", "pigs-scanf"]), files(&["pigs"]));
}

#[test]
#[ignore = "needs the C compiler's sanitizers"]
fn a_sanitizers_report_is_cut_to_its_cause() {
    let folder = Folder::new();
    folder.add_source("pigs.c").compile("cc", &["-g", "-fsanitize=address", "-o", "pig", "pigs.c"]);
    let line = 1 + include_str!("sources/pigs.c").lines().position(|line| line.contains("small[players]")).unwrap();
    for mode in ["exact", "expect"] {
        let run = folder.check_suite(&["pigs/ten-players.yaml"], "./pig overruns", &["--match", mode]).exits(1);
        let run = run.prints("ERROR: AddressSanitizer: heap-buffer-overflow").prints(&format!("pigs.c:{line}"));
        assert!(!run.stdout.contains("redzone"), "{}", run.stdout);
    }
}

#[test]
fn a_last_prompt_that_is_held_back_is_brought_out() {
    let folder = compiled();
    folder.write("opening.yaml", "game: pigs\n");
    folder.run(&["check", "opening.yaml", "--program", "./pig unflushed", "--timeout", "5"]).exits(0);
}

#[test]
fn the_manual_shows_a_real_report() {
    let (folder, path) = (compiled(), "transcripts/pigs/seed-negative.yaml");
    folder.write(path, std::fs::read(repo(path)).unwrap());
    let shown = block("checking-programs.md", "text", "FAILED");
    folder.run(&["check", path, "--program", "./pig negative-seed"]).exits(1).prints(&shown);
}

#[test]
#[ignore = "slow"]
fn a_generated_suite_for_a_variant_passes_a_right_program_and_fails_each_faulty_one() {
    let folder = compiled();
    folder.write("handout.rhai", std::fs::read(repo("tests/restated/pigs.rhai")).unwrap());
    folder.run(&["new", "transcripts", "handout.rhai", "--out", "suite"]).exits(0);
    folder.run(&["check", "suite", "--program", "./pig"]).exits(0);
    for (fault, ..) in FAULTS {
        assert_eq!(folder.run(&["check", "suite", "--program", &format!("./pig {fault}")]).code, 1, "{fault}");
    }
}
