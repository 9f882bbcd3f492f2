//! Programs in C++, Java, Python and Node, each of which rolls with the manual's own lines.

use super::failures;
use crate::support::{Folder, block};

/// A folder with a program and the file that the manual gives for its dice.
fn with_dice(program: &str, language: &str) -> Folder {
    let code = block("checking-programs.md", language, "DICECUP_ROLLS");
    let folder = Folder::new();
    folder.add_source(program).write(code.split_whitespace().nth(1).unwrap(), &code);
    folder
}

fn names(failed: Vec<(String, String)>) -> Vec<String> {
    failed.into_iter().map(|(name, _)| name).collect()
}

#[test]
#[ignore = "needs g++"]
fn tiles_in_cpp_passes_in_the_engines_words_and_in_its_own() {
    let folder = with_dice("tiles.cpp", "cpp");
    folder.compile("g++", &["-o", "tiles", "tiles.cpp"]);
    for options in [&[][..], &["--pipes"], &["--match", "loose"]] {
        folder.check_suite(&["tiles"], "./tiles", options).exits(0);
    }
    folder.check_suite(&["tiles"], "./tiles own-words", &[]).exits(1);
    folder.check_suite(&["tiles"], "./tiles own-words", &["--match", "expect"]).exits(0);
    let faulty = folder.check_suite(&["tiles"], "./tiles unchecked", &["--match", "expect", "--format", "json"]);
    assert_eq!(names(failures(&faulty)), ["wrong-tile-does-not-match"]);
}

#[test]
#[ignore = "needs Java"]
fn java_may_make_a_scanner_for_each_prompt() {
    let folder = with_dice("Pigs.java", "java");
    folder.compile("javac", &["Pigs.java", "Dice.java"]);
    for options in [&[][..], &["--pipes"], &["--match", "expect"]] {
        let options = [options, &["--timeout", "60"]].concat();
        folder.check_suite(&["pigs/two-players.yaml", "pigs/ten-players.yaml"], "java -cp . Pigs", &options).exits(0);
    }
    let thrown = folder.check_suite(&["pigs/seed-not-a-number.yaml"], "java -cp . Pigs", &["--timeout", "60"]);
    thrown.exits(1).prints("exit code 1").prints("InputMismatchException").prints("Pigs.java:11");
}

#[test]
#[ignore = "needs Python"]
fn yahtzee_in_python_passes_with_a_screen_of_its_own() {
    let folder = with_dice("yahtzee.py", "python");
    folder.check_suite(&["yahtzee"], "python3 yahtzee.py", &["--match", "expect"]).exits(0);
    for (threshold, caught_by) in [("62", "no-bonus-at-62"), ("64", "bonus-at-63")] {
        let program = format!("python3 yahtzee.py {threshold}");
        let faulty = folder.check_suite(&["yahtzee"], &program, &["--match", "expect", "--format", "json"]);
        assert!(names(failures(&faulty)).contains(&caught_by.to_owned()), "{faulty:#?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn pythons_input_passes_with_and_without_its_line_editor() {
    let game = "input('How many players? ')\ninput('Random seed: ')\n\
                print('Wilbur rolls the pig... pig lands on snout\\nWilbur wins with 15 points!')\n";
    for import in ["", "import readline\n"] {
        let folder = Folder::new();
        folder.write("game.yaml", super::SHORT_GAME).write("game.py", format!("{import}{game}"));
        folder.run(&["check", "game.yaml", "--program", "python3 game.py"]).exits(0);
    }
}

#[test]
#[ignore = "needs Node"]
fn node_with_readline_passes_with_and_without_colour() {
    let folder = with_dice("pigs.js", "js");
    let suites = ["pigs-core", "pigs/blank-lines-and-signs.yaml"];
    for (program, mode) in
        [("node pigs.js", "exact"), ("node pigs.js colour", "loose"), ("node pigs.js colour", "expect")]
    {
        folder.check_suite(&suites, program, &["--match", mode]).exits(0).prints("22 passed");
    }
}
