//! `dicecup replay`, and bare `dicecup` on a pipe.

use serde_json::json;

use crate::support::{Folder, Run, pipe, repo};

fn replay(yaml: &str) -> Run {
    pipe(&[], yaml)
}

#[test]
fn a_piped_transcript_prints_its_screen() {
    let printed = pipe(&[], std::fs::read(repo("transcripts/tiles/two-players.yaml")).unwrap()).exits(0);
    let snapshot = std::fs::read_to_string(repo("transcripts/tiles/two-players.snap")).unwrap();
    assert_eq!(printed.stdout, snapshot.split("---\n").nth(2).unwrap());
}

#[test]
fn raw_gives_each_stream_its_own_bytes() {
    let yaml = "{game: pigs, set: {target: 10}, rolls: [Trotter], inputs: [11, 5]}";
    let raw = pipe(&["replay", "--format", "raw"], yaml).exits(0);
    let game = "Wilbur rolls the pig... pig lands upright\nWilbur wins with 10 points!\n";
    assert_eq!(raw.stdout, format!("How many players? Random seed: {game}"));
    assert_eq!(raw.stderr, "Invalid number of players. Using 2 instead.\n");
    let screen = format!("How many players? «11»\n[stderr] {}Random seed: «5»\n{game}[end]\n", raw.stderr);
    assert_eq!(replay(yaml).stdout, screen);
}

#[test]
fn json_has_the_steps_the_rolls_and_the_games() {
    let report = pipe(&["replay", "-", "--format", "json"], "{game: pigs, inputs: [2, 2022]}").exits(0).json();
    assert_eq!(report["finished"], true);
    assert_eq!(report["steps"][0], json!({"input": null, "stdout": "How many players? ", "stderr": ""}));
    assert_eq!(report["steps"][1], json!({"input": "2", "stdout": "Random seed: ", "stderr": ""}));
    assert_eq!(report["rolls"].as_array().unwrap()[..3], [4, 2, 5]);
    assert_eq!(
        report["games"],
        json!([{"players": ["Wilbur", "Charlotte"], "scores": [100, 60], "winners": ["Wilbur"]}])
    );

    let lost =
        pipe(&["--format", "json"], "{game: tiles, set: {rounds: 1}, players: [bot: random], rolls: [6, 6, 6, 6]}");
    assert_eq!(lost.exits(0).json()["games"], json!([{"players": ["random"], "scores": [1], "winners": []}]));
}

#[test]
fn a_scalar_is_typed_as_it_is_spelled() {
    let spellings =
        ["007", "1.50", "+7", "no", "0x10", "~", "null", "1e3", "123456789012345678901234567890123456789012", ""];
    let steps: String = spellings.iter().flat_map(|text| ["  - ", text, "\n"]).collect();
    let report = pipe(&["replay", "--format", "json"], format!("game: tiles\ninputs:\n{steps}")).exits(0).json();
    let typed: Vec<&str> =
        report["steps"].as_array().unwrap().iter().filter_map(|step| step["input"].as_str()).collect();
    assert_eq!(typed, spellings);
}

#[test]
fn a_pair_of_escapes_is_one_character_and_only_in_double_quotes() {
    let steps = r#"["é\ud83c\udfb2\uD83D\uDC16", '\ud83c\udfb2', \ud83c, "\\ud83c", "\\\ud83c\udfb2"] # \ud83c"#;
    let report = pipe(&["--format", "json"], format!("game: tiles\ninputs: {steps}")).exits(0).json();
    let typed: Vec<_> = report["steps"].as_array().unwrap()[1..].iter().map(|step| &step["input"]).collect();
    assert_eq!(json!(typed), json!(["é🎲🐖", r"\ud83c\udfb2", r"\ud83c", r"\ud83c", r"\🎲"]));
    for half in [r"\ud83c", r"\udfb2\ud83c", r"\ud83cx"] {
        replay(&format!("game: tiles\ninputs: [\"{half}\"]")).exits(2).complains(":2: this `\\u` escape is half of a");
    }
    for bad in [r"\q", r"\u12", r"\UFFFFFFFF"] {
        replay(&format!("game: tiles\ninputs: [\"{bad}\"]")).exits(2).complains("a backslash begins an escape");
    }
}

#[test]
fn an_expect_sees_all_that_follows_the_last_typed_line_and_nothing_typed() {
    let game = "game: pig\nplayers: [Ann, bot:random]\nrolls: [5, 4, 3]\ninputs:\n  - h\n  - played: HOLD\n";
    replay(&format!("{game}  - expect: random banks 4\n  - expect: Ann banks 5\n")).exits(0).prints("«HOLD»");
    replay(&format!("{game}  - expect: HOLD\n")).exits(1);
    let stale = replay(&format!("{game}  - expect: Ann rolls 5\n")).exits(1);
    stale
        .complains("<stdin>:7: expected `Ann rolls 5`, which was not printed")
        .complains("After `h` was typed (line 5)")
        .complains("| Ann rolls 3");
}

#[test]
fn a_reject_fails_where_an_expect_would_hold() {
    let game = "game: tiles\nplayers: [Ann]\nrolls: [6, 6]\ninputs:\n  - r\n";
    for absent in ["Sum: 1", "Welcome", "sum: 12", r"Sum: 12\nFirst Die"] {
        replay(&format!("{game}  - reject: \"{absent}\"")).exits(0);
    }
    for printed in ["Sum: 12", r"First Die\nSum: 12"] {
        let failed = replay(&format!("{game}  - reject: \"{printed}\"")).exits(1);
        failed.complains(&format!(":6: `{printed}` was printed, and this step rejects it")).complains("| First Die: 6");
    }
    replay(&format!("{game}  - reject: ' '")).exits(2).complains(":6: this `reject` is empty");
    replay(&format!("{game}  - reject: Sum: 7")).exits(2).complains("in quotes, as in");
    replay(&format!("{game}  - reject:Sum")).exits(0).prints("«reject:Sum»").complains("write `reject: `");
}

#[test]
fn a_reject_is_a_check_and_survives_a_recording() {
    let folder = Folder::new();
    folder.write("old/a.yaml", "{game: pigs, inputs: [reject: 'Sum: 7', 2, reject: \"a\\nb\"]}");
    folder.run(&["check", "--no-snapshots", "old"]).exits(0);
    folder.pipe(&["play", "--resume", "old/a.yaml", "--record", "b.yaml"], "7\n").exits(0);
    let steps = "  - reject: \"Sum: 7\"\n  - 2\n  - reject: |\n      a\n      b\n  - 7\n";
    assert!(folder.read("b.yaml").contains(steps), "{}", folder.read("b.yaml"));
}

#[test]
fn a_near_miss_is_explained() {
    let expect = |text: &str| {
        replay(&format!("{{game: tiles, players: [Ann], rolls: [6, 6], inputs: [r, expect: \"{text}\"]}}")).exits(1)
    };
    expect("Sum: 1").complains("only as part of a longer word or number");
    expect("sum: 12").complains("in another letter case");
    expect("Sum:12").complains("with other spacing");
    expect("Sum: 12\\nFirst Die").complains("not after the lines before it");
}

#[test]
fn steps_that_cannot_be_taken_fail_the_transcript() {
    replay("game: tiles\ninputs:\n  - quit\n  - two\n  - Ann")
        .exits(1)
        .complains(":4: the dialogue has ended, and 2 steps");
    replay("game: tiles\ninputs:\n  - eof: true\n  - two")
        .exits(1)
        .prints("[end]")
        .complains(":4: the dialogue has ended");
    replay("{game: tiles, inputs: [quit, eof: true]}").exits(0);
    replay("{game: tiles, inputs: [played: r]}").exits(1).complains("where a person must type");
    let illegal =
        replay("{game: tiles, players: [bot:random], rolls: [1, 2], inputs: [played: r, played: 9]}").exits(1);
    illegal.complains("cannot have played `9`: Tile 9 does not match the dice.").prints("[waiting for input]");
}

#[test]
fn unused_forced_rolls_are_only_a_warning() {
    replay("game: tiles\nrolls:\n  - 1\n  - 2\n")
        .exits(0)
        .complains("warning: <stdin>:3: 2 of the forced rolls were never used");
}

#[test]
fn a_line_that_looks_like_a_slip_is_a_warning() {
    let warned =
        replay("game: tiles\ninputs:\n  - expect \"Quit\"\n  - eof\n  - two\n    - Ann\n  - single\n  - expect me")
            .exits(0);
    let warned = warned
        .complains(":3: `expect \"Quit\"` was typed")
        .complains(":4: `eof` was typed")
        .complains("indent them alike")
        .complains(":8: `expect me` was typed");
    assert_eq!(warned.stderr.lines().count(), 4);
}

#[test]
fn a_missing_or_mistaken_command_gets_a_pointer() {
    let folder = Folder::new();
    folder.write("a.yaml", "game: tiles").write("a.snap", "---\n---\n");
    folder.run(&["yahtzee"]).exits(2).complains("try: dicecup play yahtzee");
    folder.run(&["a.yaml"]).exits(2).complains("try: dicecup replay a.yaml");
    folder.run(&["play", "a.yaml"]).exits(2).complains("--resume");
    folder.run(&["sim", "greedy"]).exits(2).complains("that is a bot");
    folder.run(&["check", "a.snap"]).exits(2).prints("this is a snapshot");
}

#[test]
fn the_command_line_can_change_a_setting_and_name_a_snapshot() {
    let folder = Folder::new();
    folder
        .write("a.yaml", "{game: tiles, set: {tiles: 5}, players: [Ann]}")
        .run(&["check", "--update", "a.yaml"])
        .exits(0);
    folder.run(&["replay", "a.yaml", "--snapshot", "a.snap"]).exits(0);
    folder
        .run(&["replay", "a.yaml", "--snapshot", "a.snap", "--set", "tiles=2"])
        .exits(1)
        .prints("[ 2 ]\n")
        .complains("differs");
    folder.run(&["replay", "a.yaml", "--snapshot", "b.snap"]).exits(2).complains("b.snap: there is no such snapshot");
}

#[test]
fn a_bad_transcript_is_refused_with_its_line_its_cause_and_its_cure() {
    let cases = [
        ("", ":1: the transcript is empty"),
        ("just words", ":1: a transcript must be a YAML map"),
        ("seed: 1", ":1: the transcript names no game"),
        ("game: tiles\nscript: x", ":2: `script` stands in place of `game`"),
        ("\ngame: yahtze", ":2: there is no game `yahtze`; did you mean `yahtzee`?"),
        ("game: gone.rhai", ":1: gone.rhai: cannot read it"),
        ("game: tiles\ninptus: []", ":2: unknown key `inptus`; did you mean `inputs`?"),
        ("game: tiles\nseed: 1\nseed: 2", ":3: the key `seed` is already on line 2"),
        ("new_key: 1\nversion: 2", ":2: this transcript is in format version 2"),
        ("game: tiles\nseed: -1", ":2: `seed` must be a whole number"),
        ("game: tiles\nseed: 1.5", ":2: `seed` must be a whole number"),
        ("game: pigs\nseed: 4294967296", ":2: the seed 4294967296 is too large for `libc`"),
        ("game: tiles\nrng: mt", ":2: unknown generator `mt`"),
        ("game: tiles\nset:\n  tiles: 3\n  rounds: 0", ":4: `rounds` must be a whole number from 1 to 1,000"),
        ("game: pig\nset:\n  taget: 3", ":3: this game has no setting `taget`; did you mean `target`?"),
        ("game: tiles\nset: {tiles: 3, tiles: 4}", ":2: the key `tiles` is already"),
        ("game: tiles\nrolls:\n  - 1\n  - [2, 7]", ":4: the forced roll `7` is not a side of the die, 1 to 6"),
        ("game: pigs\nrolls: [Snouer]", "did you mean `Snouter`?"),
        (
            "game: tiles\nplayers: [A, B]\nrolls: [3]",
            ":3: forced roll number 1 is 3, but the die rolled then has 2 sides",
        ),
        ("game: tiles\nplayers: [A, B, C, D, E, F, G, H, I, J, K]", ":2: this game is for 1 to 10 players, not 11"),
        ("game: tiles\nplayers:\n  - A\n  - bot:gredy", ":4: there is no bot `gredy`; did you mean `greedy`?"),
        ("game: tiles\nplayers:\n  - A\n  - /b", ":4: `/b` cannot be a player"),
        ("game: tiles\ninputs: r", ":2: `inputs` must be a list"),
        (
            "game: tiles\ninputs:\n  - r\n  - expect:Sum",
            ":4: `expect:Sum` would be typed into the game; write `expect: `",
        ),
        ("game: tiles\ninputs:\n  - played:r", ":3: `played:r` would be typed"),
        ("game: tiles\ninputs:\n  - eof:true", ":3: `eof:true` would be typed"),
        ("game: tiles\ninputs:\n  - expcet: a", ":3: unknown key `expcet`; did you mean `expect`?"),
        ("game: tiles\ninputs:\n  - expect: a\n    expect: b", ":4: a step has one key"),
        ("game: tiles\ninputs:\n  - expect: # 1", ":3: this `expect` is empty"),
        ("game: tiles\ninputs:\n  - eof: false", ":3: `eof` must be true"),
        ("game: tiles\ninputs:\n  - \"a\\nb\"", ":3: a typed line cannot hold a line break"),
        ("game: tiles\ninputs:\n  - [1, 3]", ":3: YAML reads this step as a list"),
        ("game: tiles\ninputs:\n  - !x", ":3: YAML reads `!`"),
        ("game: tiles\ninputs:\n  - &x", ":3: YAML reads `&`"),
        ("game: tiles\ninputs:\n  - *x", ":3: YAML reads `*`"),
        ("game: tiles\ninputs: &x\n  - *x", ":3: YAML reads `*`"),
        ("game: tiles\nexpect: a", ":2: unknown key `expect`; it is a step"),
        ("game: tiles\ninputs:\n  - r\n    expect: a", "begin each step with `- `"),
        ("# A.\ngame:\u{a0}tiles\n# B.\nseed: 1", ":2: this is not valid YAML"),
        ("game:tiles\nseed: 1", "put an ordinary space after the colon"),
        ("```yaml\ngame: tiles\n```", "remove the Markdown fence"),
        ("game: tiles\n---\ngame: pigs", ":2: a second YAML document"),
        ("game: tiles\ninputs:\n  - \x1b[A", ":3: this line has a control character"),
    ];
    for (yaml, message) in cases {
        assert_eq!(replay(yaml).exits(2).complains("error: <stdin>:").complains(message).stdout, "");
    }
    let syntax = [
        ("\t- r", "indent with spaces, not tabs"),
        ("  - expect: Sum: 7", "put the expected text in quotes"),
        ("  - expect: [ 1 ] [ 2 ]", "put the expected text in quotes"),
        ("  - expect: ****", "put the expected text in quotes"),
        ("  - expect: [ 1 ]", "put it in quotes"),
        ("  - \"r", "close the quote"),
        ("  - [r", "close the bracket"),
    ];
    for (step, cure) in syntax {
        replay(&format!("game: tiles\ninputs:\n{step}\n  - r\n  - r\n"))
            .exits(2)
            .complains("<stdin>:3: ")
            .complains(cure);
    }
    pipe(&[], b"game: tiles\nplayers: [Zo\xeb]")
        .exits(2)
        .complains(":2: this line is not valid UTF-8; save the file as UTF-8");
}
