//! `check` and `assert_transcripts!` pass nothing that is broken.

use std::panic::catch_unwind;

use crate::support::Folder;

const CUP: &str = r#"let rules = new_game();
rules.rounds = 3;
fn turn(game) { roll(1, rolled) }
fn rolled(game, dice) { ask("Take?", [dice[0], 0], took) }
fn took(game, points) { game.score += points; game.say("{player} has {score}."); end_turn() }
"#;
const BOT: &str = "fn choose(game) { game.moves[0] }";
const WRITTEN: &str =
    "game: ../cup.rhai\nplayers: [Ann, bot:../b.rhai]\nrolls: [4]\ninputs:\n  - 4\n  - expect: Ann has 4.\n";

/// What the macro does, with the comparison of screens left to `check`'s own files.
fn macro_passes(folder: &Folder) -> bool {
    let compare = |at: &std::path::Path, name: &str, screen: &str| {
        let stored = std::fs::read_to_string(at.join(format!("{name}.snap"))).unwrap();
        assert_eq!(stored.splitn(3, "---\n").nth(2), Some(screen));
    };
    let transcripts = folder.path("transcripts");
    catch_unwind(|| dicecup::__check_folder(&transcripts, &compare)).is_ok()
}

/// A project whose one transcript was recorded with these options.
fn recorded(options: &[&str], input: &str) -> Folder {
    let folder = Folder::new();
    folder.write("cup.rhai", CUP).write("b.rhai", BOT).write("transcripts/.keep", "");
    folder
        .pipe(&[&["play", "cup.rhai", "--seed", "1", "--record", "transcripts/a.yaml"], options].concat(), input)
        .exits(0);
    folder.run(&["check", "--update"]).exits(0);
    folder
}

#[test]
fn a_missing_snapshot_fails_unless_it_is_not_wanted() {
    let folder = Folder::new();
    folder.write("cup.rhai", CUP).write("b.rhai", BOT).write("transcripts/a.yaml", WRITTEN);
    folder.run(&["check"]).exits(1).prints("it has no snapshot").prints("dicecup check --update transcripts/a.yaml");
    assert!(!macro_passes(&folder));
    folder.run(&["check", "--no-snapshots"]).exits(0);
    #[cfg(unix)]
    crate::support::shell(&folder, "dicecup check /dev/stdin < transcripts/a.yaml").exits(0);

    folder.write("transcripts/a.yaml", format!("snapshot: false\n{WRITTEN}"));
    folder.run(&["check", "--update"]).exits(0).prints("1 passed");
    assert!(macro_passes(&folder) && !folder.path("transcripts/a.snap").exists());

    folder.write("transcripts/a.yaml", "{game: pig, snapshot: false}");
    folder.run(&["check"]).exits(1).prints("nothing is checked");
    assert!(!macro_passes(&folder));
}

#[test]
fn a_recording_tests_the_files_that_it_came_from() {
    let seated = recorded(&["--players", "Ann,bot:b.rhai"], "0\n0\n0\n");
    let typed = recorded(&[], "Ann, bot:b.rhai\n0\n0\n0\n");
    let resumed = recorded(&[], "");
    resumed.pipe(&["play", "--resume", "transcripts/a.yaml"], "Ann, bot:../b.rhai\n0\n0\n0\n").exits(0);
    resumed.run(&["check", "--update"]).exits(0);
    let saved = Folder::new();
    saved.write("cup.rhai", CUP).write("b.rhai", BOT);
    saved.run(&["sim", "cup.rhai", "b.rhai", "random", "--games", "9", "--save", "transcripts"]).exits(0);
    saved.run(&["check", "--update"]).exits(0);

    for (folder, name) in [(seated, "a"), (typed, "a"), (resumed, "a"), (saved, "lowest")] {
        let name = &format!("transcripts/{name}.yaml");
        let screen = folder.run(&["replay", name]).exits(0).stdout;
        for (file, text, code, message) in [
            ("cup.rhai", Some(CUP.replace("has {score}", "holds {score}")), 1, "the screen differs"),
            ("cup.rhai", Some(CUP.replace("fn turn", "fm turn")), 2, "cup.rhai:3:"),
            ("cup.rhai", None, 2, "correct its path here"),
            ("b.rhai", Some(BOT.replace('0', "1")), 1, "b.rhai plays `0` here"),
            ("b.rhai", Some(BOT.replace('}', "")), 2, "b.rhai:1:"),
            ("b.rhai", None, 2, "b.rhai: cannot read it"),
        ] {
            let sound = folder.read(file);
            match text {
                Some(text) => _ = folder.write(file, text),
                None => std::fs::remove_file(folder.path(file)).unwrap(),
            }
            let report = folder.run(&["check"]).exits(code).prints(message).stdout;
            assert!(!report.contains("which was not printed"), "{report}");
            assert!(!macro_passes(&folder), "{message}");
            assert_eq!(folder.run(&["replay", name]).exits(0).stdout, screen);
            folder.run(&["review", name]).exits(0);
            folder.write(file, sound);
        }
        folder.run(&["check"]).exits(0);
        assert!(macro_passes(&folder));
    }
}

#[test]
fn a_step_that_yaml_misreads_fails() {
    let check = |steps: &str| {
        let folder = Folder::new();
        folder
            .write("transcripts/a.yaml", format!("game: pig\nsnapshot: false\ninputs:\n  - expect: names\n{steps}\n"));
        let run = folder.run(&["check"]);
        assert_eq!(macro_passes(&folder), run.code == 0, "{steps}");
        folder.run(&["replay", "transcripts/a.yaml"]).exits(0);
        run
    };
    for slip in ["expect Ann has 99", "Expect Ann", "expcet Ann has 9", "expected Ann", "reject:Ann", "expect", "eof"] {
        check(&format!("  - Ann, Bob\n  - {slip}")).exits(1).prints("a.yaml:6:").prints("was typed into the game");
        check(&format!("  - Ann, Bob\n  - '{slip}'")).exits(0);
    }
    check("  - expect Ann, Bob").exits(1).prints("write `expect: ` with its colon");
    check("  - Ann, Bob\n  - x\n    - r").exits(1).prints("indent them alike");
    check("  - Ann, Bob\n  - player 2").exits(0);

    for step in ["expect: names #99", "reject: nothing\t#1", "{expect: names #99\n    }"] {
        check(&format!("  - {step}")).exits(1).prints("a.yaml:5:").prints("put the text in quotes");
    }
    for step in ["expect: names # a comment", "expect: 'names' #99", "expect: names #"] {
        check(&format!("  - {step}")).exits(0);
    }
}

#[test]
fn a_recording_quotes_a_line_that_looks_like_a_step() {
    let folder = recorded(&["--players", "Ann"], "expect Ann has 99\n0\n");
    assert!(folder.read("transcripts/a.yaml").contains("- \"expect Ann has 99\"\n"));
    folder.run(&["check"]).exits(0);
}

#[test]
fn an_option_may_be_named_as_a_step_is() {
    let folder = Folder::new();
    folder.write("cup.rhai", CUP.replace("[dice[0], 0]", "[\"reject\", \"reject all\"]").replace("+= points", "+= 1"));
    folder.write("a.yaml", "{game: cup.rhai, players: [Ann], inputs: [reject, reject all, expect: Ann has 2]}");
    folder.run(&["check", "--no-snapshots", "a.yaml"]).exits(0);
}

#[test]
fn an_update_lists_the_lines_that_were_refused() {
    let folder = Folder::new();
    folder.write("a.yaml", "game: tiles\ninputs:\n  - singel\n  - Ann\n  - single\n  - Ann\n");
    let run = folder.run(&["check", "--update", "a.yaml"]).exits(0).prints("updated a.yaml");
    let run = run.complains("a.yaml:3: the game refused `singel`").complains("a.yaml:4: the game refused `Ann`");
    assert_eq!(run.stderr.lines().count(), 2);
}

#[test]
fn each_named_folder_must_hold_a_transcript() {
    let folder = recorded(&["--players", "Ann"], "0\n");
    folder.write("more/notes.txt", "");
    folder.run(&["check", "transcripts", "more"]).exits(1).complains("found no transcript (.yaml or .yml) in more");
    folder.run(&["check", "transcripts", "./transcripts"]).exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_redirected_transcript_finds_its_files() {
    use crate::support::shell;

    let folder = Folder::new();
    folder.write("work/cup.rhai", CUP).write("work/b.rhai", BOT).write("work/transcripts/a.yaml", WRITTEN);
    shell(&folder, "cd work; dicecup < transcripts/a.yaml").exits(0).prints("b has");
    shell(&folder, "cd work; cat transcripts/a.yaml | dicecup").exits(2).complains("`dicecup replay FILE`");
    // What the working folder has comes first.
    folder.write("cup.rhai", CUP.replace("Take?", "Here?"));
    shell(&folder, "cd work; dicecup < transcripts/a.yaml").exits(0).prints("Here?");
}
