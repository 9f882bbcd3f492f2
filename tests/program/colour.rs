//! Programs that print escape codes.

use super::{SHORT_GAME, check, right};
use crate::support::Folder;

/// The right script, with a code at the start of each prompt and line, inside a word, and after the last line.
fn painted(on: &str, off: &str) -> String {
    let script = right().replace("echo 'Wilbur", "printf '%b\\n' '<Wil>bur").replace("printf 'R", "printf '%b' '<R");
    script.replace("seed: '", "seed: >'").replace('<', on).replace('>', off) + format!("printf '%b' '{off}'").as_str()
}

#[test]
fn loose_and_expect_ignore_them_and_exact_names_them() {
    let codes = [
        (r"\033[1m", r"\033[0m"),
        (r"\033[38;2;1;2;3m\033[K", r"\033(B\033[m"),
        (r"\033]8;;file:rules\033\0134", r"\033]8;;\007"),
    ];
    for (on, off) in codes {
        let script = painted(on, off);
        for options in [&["--match", "loose"][..], &["--match", "expect"], &["--match", "loose", "--pipes"]] {
            check(&script, options).exits(0);
        }
        check(&script, &[]).exits(1).prints("it printed the escape code").prints("The rest of the output is right");
    }
}

#[test]
fn a_line_that_goes_on_is_one_difference() {
    let script = painted("", "").replace("on snout", "on snout pig lands on ear");
    let report = check(&script, &[]).exits(1).prints("but this one goes on").stdout;
    assert!(!report.contains("Further on"), "{report}");
}

#[test]
fn a_wrong_word_is_shown_without_its_colour() {
    let script = painted(r"\033[1m", r"\033[0m").replace("wins", "loses");
    check(&script, &["--match", "loose"]).exits(1).prints("+ Wilbur·loses·with");
    check(&script, &["--match", "expect"]).exits(1).prints("| Wilbur loses with");
    check(&script, &[]).exits(1).prints("Further on, stdout differs at line 2, column 8: expected `wins with");
}

#[test]
fn a_step_finds_a_code_only_by_spelling_it() {
    let check = |text: &str| {
        let game = SHORT_GAME.replace("expect: Wilbur wins", &format!("expect: {text}"));
        Folder::new().check_script(&game, &painted(r"\033[31;1m", r"\033[0m"), &["--match", "expect"])
    };
    check("31").exits(1);
    check(r#""\e[31;1mWil""#).exits(0);
    check(r#""\e[32m""#).exits(1);
}
