//! `dicecup play` on a pipe, with recording and resuming.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::support::{Folder, binary, pipe, run};

#[test]
fn pigs_prints_what_the_c_program_prints() {
    let played = pipe(&["play", "pigs"], "2\n2022\n").exits(0);
    assert_eq!((played.stdout.lines().count(), played.stderr.as_str()), (8, ""));
    assert!(played.stdout.starts_with("How many players? Random seed: Wilbur rolls the pig... pig lands upright pig"));
    assert!(played.stdout.ends_with("\nWilbur wins with 100 points!\n"));

    let silent = run(&["play", "pigs"]).exits(0);
    assert_eq!(silent.stdout, played.stdout);
    assert_eq!(
        silent.stderr,
        "Invalid number of players. Using 2 instead.\nInvalid random seed. Using 2022 instead.\n"
    );
}

#[test]
fn a_pipe_gets_the_raw_replay_and_no_extras() {
    let played =
        pipe(&["play", "tiles", "--seed", "9", "--color", "always"], "two\nAnn\nbot:greedy\n/help\nr").exits(0);
    let yaml = "{game: tiles, seed: 9, inputs: [two, Ann, 'bot:greedy', /help, r]}";
    assert_eq!(played, pipe(&["replay", "--format", "raw"], yaml));
}

#[test]
fn without_a_seed_the_dice_are_fresh() {
    let game = || run(&["play", "yahtzee", "--players", "bot:random"]).exits(0).stdout;
    assert_ne!(game(), game());
}

#[test]
fn names_take_a_byte_order_mark_crlf_and_any_alphabet() {
    pipe(&["play", "tiles"], "\u{feff}TWO\r\nZoë\r\n李小龍\r\n").exits(0).prints("Welcome Zoë and 李小龍!!");
    pipe(&["play", "yahtzee"], "\u{feff}Ольга, ольга\r\n").exits(0).prints("Welcome Ольга and ольга 2!");
    pipe(&["play", "yahtzee"], b"Zo\xeb\n").exits(0).prints("a name is written in UTF-8");
}

#[test]
fn a_recording_replays_without_its_scripts() {
    let folder = Folder::new();
    folder.write("short.rhai", "// Short.\nlet rules = game(\"pig\");\n\nrules.target = 12;\n");
    folder.write("coin.rhai", "fn choose(game) { pick(game.moves) }");
    let input = format!("Ann, bot:none.rhai\n\"A\" #1: <b>, bot:coin.rhai\nexpect: x\n\x1b\n{}", "h\n".repeat(40));
    let played = folder.pipe(&["play", "short.rhai", "--seed", "3", "--record", "game.yaml"], input).exits(0);
    insta::assert_snapshot!("recording", folder.read("game.yaml"));

    let replayed = pipe(&["--format", "raw"], folder.read("game.yaml")).exits(0);
    assert_eq!(replayed.stdout, played.stdout.split_once("path.\n").unwrap().1);
}

#[test]
fn a_pigs_recording_holds_the_typed_seed_and_the_end_of_input() {
    let folder = Folder::new();
    folder.pipe(&["play", "pigs", "--record", "game.yaml"], "2\n").exits(0);
    let expected =
        "version: 1\ngame: pigs\nrng: libc\ninputs:\n  - 2\n  - eof: true\n  - expect: Wilbur wins with 100 points!\n";
    assert_eq!(folder.read("game.yaml"), expected);
    folder.run(&["play", "--resume", "game.yaml"]).exits(0).prints("Wilbur wins");
    assert_eq!(folder.read("game.yaml"), expected);
}

#[test]
fn a_file_is_not_replaced_unasked() {
    let folder = Folder::new();
    folder.write("game.yaml", "mine").run(&["play", "tiles", "--record", "game.yaml"]).exits(2).complains("--force");
    assert_eq!(folder.read("game.yaml"), "mine");
    folder.run(&["play", "tiles", "--record", "game.yaml", "--force"]).exits(0);
    assert!(folder.read("game.yaml").contains("game: tiles"));
}

#[test]
fn resuming_keeps_comments_and_expect_steps() {
    let folder = Folder::new();
    let (start, end) = (
        "# Mine.\ngame: pig\ninputs:\n- h # safe\n- expect: Ann banks 5\n",
        "rolls: [5, 4, 6]\nplayers: [Ann, bot:greedy]\nset: {target: 11}\n",
    );
    folder
        .write("game.yaml", format!("{start}{end}"))
        .run(&["play", "--resume", "game.yaml"])
        .exits(0)
        .prints("Ann wins");
    assert_eq!(folder.read("game.yaml"), format!("{start}- played: h\n- expect: Ann wins with 11 points!\n{end}"));

    folder
        .write("left.yaml", "{game: tiles, inputs: [quit, two]}")
        .run(&["play", "--resume", "left.yaml"])
        .exits(2)
        .complains("cannot resume");
}

#[test]
fn resuming_says_at_once_what_will_stop_it_and_rewrites_nothing_needlessly() {
    let folder = Folder::new();
    folder.write("ended.yaml", "game: tiles\ninputs:\n  - eof: true\n");
    folder.run(&["play", "--resume", "ended.yaml"]).exits(2).complains("ended.yaml:3: `eof` ends the input here");

    let orphan = "game: pig\r\nplayers: [bot:gone.rhai, Ann]\r\nrolls: [2, 3]\r\ninputs:\r\n- played: h\r\n";
    folder
        .write("orphan.yaml", orphan)
        .run(&["play", "--resume", "orphan.yaml"])
        .exits(0)
        .complains("gone.rhai: cannot read it");
    assert_eq!(folder.read("orphan.yaml"), orphan);
}

#[test]
fn after_a_kill_at_any_prompt_resuming_loses_no_move() {
    let lines = ["Ann, bot:yahtzee-basic", "1 2", "nonsense", "keep", "", "13", "all", "ones", "twos"];
    let folder = Folder::new();
    let whole = folder.pipe(&["play", "yahtzee", "--seed", "8", "--record", "whole.yaml"], lines.join("\n")).exits(0);
    for typed in 0..lines.len() {
        let before: String = lines[..typed].iter().flat_map(|line| [line, "\n"]).collect();
        let mut printed = pipe(&["play", "yahtzee", "--seed", "8"], &before).stdout.into_bytes();
        let mut command = Command::new(binary());
        command.args(["play", "yahtzee", "--seed", "8", "--force", "--record"]).arg(folder.path("game.yaml"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(before.as_bytes()).unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut printed).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();

        assert_eq!(folder.pipe(&["play", "--resume", "game.yaml"], lines[typed..].join("\n")), whole);
        assert_eq!(folder.read("game.yaml"), folder.read("whole.yaml"));
    }
}

#[cfg(unix)]
#[test]
fn a_bots_error_comes_with_a_shell_command_that_repeats_it() {
    let folder = Folder::new();
    folder.write("it's.rhai", "fn choose(game) { if game.round > 2 { throw `at ${game.scores}`; } hold() }");
    let failed = folder.pipe(&["play", "pig"], format!("$(Ann), bot:it's.rhai\n{}", "h\n".repeat(30))).exits(2);
    let command = failed.stderr.split("run: ").nth(1).unwrap();
    assert_eq!(crate::support::shell(&folder, command), failed);
}

#[test]
fn every_command_has_examples_and_completions() {
    let completions = run(&["completions", "bash"]).exits(0).prints("shut-the-box").prints("hold-at-20");
    let help = run(&["--help"]).stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n  help ").next().unwrap();
    for (command, about) in
        listed.lines().filter(|line| !line.starts_with("   ")).map(|line| line.trim().split_once(' ').unwrap())
    {
        let own = run(&[command, "--help"]).exits(0).prints("Examples:").prints(&format!("dicecup {command} ")).stdout;
        assert!(own.starts_with(about.trim()), "{own}");
        assert!(completions.stdout.contains(command));
    }
}
