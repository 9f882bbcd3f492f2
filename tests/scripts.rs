//! Variants and scripted bots through the command line.

mod strictness;
mod warnings;

use std::fs;

use assert_cmd::Command;

use crate::support::{Folder, binary, finish, pipe, repo, run};

const STANDARD_GAMES: [&str; 3] = ["tiles", "yahtzee", "pigs"];

/// The names of the scripts in a folder under `scripts`.
fn bundled(folder: &str) -> Vec<String> {
    let files = fs::read_dir(repo("scripts").join(folder)).unwrap().map(|entry| entry.unwrap().path());
    files.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect()
}

#[test]
fn every_script_in_the_repository_is_listed_printable_and_has_a_transcript() {
    let listed = run(&["list"]).exits(0).stdout;
    let transcripts = walkdir::WalkDir::new(repo("transcripts")).into_iter().map(Result::unwrap);
    let texts: String = transcripts.filter_map(|entry| fs::read_to_string(entry.path()).ok()).collect();
    for (kind, folder, use_of) in [("variant", "variants", "game: "), ("bot", "bots", "bot:")] {
        for name in bundled(folder) {
            let text = fs::read_to_string(repo(&format!("scripts/{folder}/{name}.rhai"))).unwrap();
            let description = text.lines().next().unwrap().trim_start_matches("// ");
            assert!(listed.lines().any(|line| line.contains(&name) && line.ends_with(description)), "{name}");
            assert_eq!(run(&["new", kind, "--from", &name.to_uppercase()]).exits(0).stdout, text);
            assert!(texts.contains(&format!("{use_of}{name}")), "{name} has no transcript");
        }
    }
}

#[test]
fn a_script_that_restates_a_standard_game_gives_the_same_screens() {
    for game in STANDARD_GAMES {
        let restated = repo(&format!("tests/restated/{game}.rhai"));
        for seed in ["1", "2", "3", "4"] {
            let play = |game| run(&["play", game, "--players", "bot:random,bot:greedy", "--seed", seed]).exits(0);
            assert_eq!(play(restated.to_str().unwrap()), play(game));
        }
    }
}

#[test]
fn a_restated_game_matches_the_snapshots_of_the_standard_one() {
    for game in STANDARD_GAMES {
        let folder = Folder::new();
        folder.write("restated.rhai", fs::read(repo(&format!("tests/restated/{game}.rhai"))).unwrap());
        let mut restated = 0;
        for entry in fs::read_dir(repo("transcripts").join(game)).unwrap().map(Result::unwrap) {
            let text = fs::read_to_string(entry.path()).unwrap();
            // The script fixes what `set` would change in the standard game's own functions.
            let changed = if text.contains("\nset:") {
                text.clone()
            } else {
                text.replace(&format!("\ngame: {game}\n"), "\ngame: restated.rhai\n")
            };
            restated += usize::from(changed != text);
            folder.write(entry.file_name().to_str().unwrap(), changed);
        }
        assert!(restated > 0, "{game}");
        folder.run(&["check", "."]).exits(0);
    }
}

#[test]
fn every_starting_point_works_for_every_game() {
    for game in STANDARD_GAMES.map(str::to_owned).into_iter().chain(bundled("variants")) {
        let folder = Folder::new();
        for (kind, file) in [("bot", "mine.rhai"), ("variant", "house.rhai"), ("transcript", "first.yaml")] {
            folder.write(file, folder.run(&["new", kind, &game]).exits(0).stdout);
        }
        let play =
            |game: &str| folder.run(&["play", game, "--players", "bot:mine.rhai,bot:random", "--seed", "5"]).exits(0);
        assert_eq!(play("house.rhai"), play(&game), "the new variant changes nothing yet");
        folder.run(&["check", "--no-snapshots", "first.yaml"]).exits(0);
    }
}

#[test]
fn the_suggestions_in_a_new_variant_work() {
    for game in STANDARD_GAMES {
        let folder = Folder::new();
        folder.write("house.rhai", run(&["new", "variant", game]).stdout.replace("// rules.", "rules."));
        let play = |game| folder.run(&["play", game, "--players", "bot:random,bot:random", "--seed", "1"]).exits(0);
        assert_ne!(play("house.rhai"), play(game));
    }
}

#[test]
fn new_says_what_it_cannot_print() {
    run(&["new", "bot"]).exits(2).complains("name the GAME");
    run(&["new", "bot", "yatsy"]).exits(2).complains("did you mean `yatzy`?");
    run(&["new", "bot", "--from", "random"]).exits(2).complains("take greedy, monte-carlo");
    run(&["new", "bot", "tiles", "--from", "keep-pace"]).exits(2).complains("belongs to pigs");
    run(&["new", "variant", "mine.rhai"]).exits(2).complains("starts from a bundled game");
    run(&["new", "transcript", "--from", "pig"]).exits(2).complains("`--from` prints a script");
}

#[test]
fn paths_start_from_the_transcript_and_files_may_be_in_any_encoding() {
    let utf16 =
        |text: &str| -> Vec<u8> { format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let folder = Folder::new();
    folder.write("my games/règle.RHAI", utf16("let rules = game(\"PIG\");\r\nrules.target = 5;"));
    folder.write("my games/bots/bold.rhai", "\u{feff}fn choose(game) { roll() }");
    let transcript = "{game: règle.RHAI, players: [bot:bots/bold.rhai, bot:Hold-At-20], rolls: [2, 3]}";
    folder.write("my games/game.yaml", transcript).run(&["replay", "my games/game.yaml"]).exits(0).prints("bold wins");
}

#[test]
fn list_shows_a_scripts_own_description() {
    let folder = Folder::new();
    folder.write("a.rhai", "// Short \x1b and\n// sweet.\nlet rules = game(\"pig\");");
    folder.run(&["list", "a.rhai", "--set", "target=7"]).exits(0).prints("Short \\u{1b} and sweet.").prints("target=7");
}

#[test]
fn what_scripts_print_stays_off_the_screen() {
    let folder = Folder::new();
    folder.write("loud.rhai", "fn choose(game) { print(\"thinking\"); debug(game.moves); hold() }");
    let replayed = folder.pipe(&[], "{game: pig, players: [bot:loud.rhai, Ann], rolls: [5, 5]}").exits(0);
    assert_eq!(replayed.stderr, "thinking\nline 1: [roll(), hold()]\n");
    assert!(!replayed.stdout.contains("thinking"));
}

#[test]
fn a_recording_needs_its_bot_only_where_it_runs_out() {
    let recorded =
        |steps| pipe(&[], format!("{{game: pig, players: [bot:gone.rhai, Ann], rolls: [5, 5, 5], inputs: [{steps}]}}"));
    recorded("played: h").exits(0).prints("gone banks 5 points");
    recorded("played: r").exits(2).complains("gone.rhai: cannot read it");
}

#[test]
fn a_bot_for_another_game_is_refused() {
    run(&["play", "yahtzee", "--players", "bot:hold-at-20"]).exits(2).complains("plays only pigs and its variants");
    pipe(&["play", "tiles"], "single\nbot:yahtzee-basic\n").exits(0).prints("it is not for this game");
}

#[test]
#[cfg(unix)]
fn a_failing_bot_comes_with_a_command_that_fails_the_same_way() {
    let folder = Folder::new();
    folder.write("my bot.rhai", "fn choose(game) { let n = 0; loop { n += 1; } }");
    let transcript = "{game: yahtzee, set: {rolls: 2}, inputs: ['Ann Lee, bot:my bot.rhai', chance]}";
    folder.write("a game.yaml", transcript);
    let play = (&["play", "yahtzee", "--set", "rolls=2"][..], "Ann Lee, bot:my bot.rhai\nnonsense\nchance\n");
    for (args, stdin) in [play, (&["replay", "a game.yaml"], ""), (&[], transcript)] {
        let first = folder.pipe(&[args, &["--max-operations", "5000"]].concat(), stdin).exits(2);
        let (fault, command) = first.stderr.split_once("To see it again, run: ").expect(&first.stderr);
        let script = format!("dicecup() {{ \"$0\" \"$@\"; }}; {command}");
        let again = finish(Command::new("sh").args(["-c", &script, binary()]).current_dir(folder.path(""))).exits(2);
        again.complains(&fault[fault.find("the bot").unwrap()..]);
    }
}

#[test]
fn a_fault_in_an_embedded_script_is_shown_at_its_place_in_the_file() {
    let folder = Folder::new();
    folder.write("game.yaml", "# Broken.\nscript: |\n  let rules = game(\"tiles\");\n  rules.ronds = 2;\n");
    folder.run(&["replay", "game.yaml"]).exits(2).complains("game.yaml:4: ").complains("--> game.yaml:4:9");
    pipe(&[], r#"script: "let rules = game(\"pig\");\nrules.x = 1;""#)
        .exits(2)
        .complains("<stdin>:1: ")
        .complains("--> script:2:7");
    pipe(&[], "script: let rules = game(\"pig\");\nset:\n  target: 0\n")
        .exits(2)
        .complains("<stdin>:3: `target` must be");
}

#[test]
fn a_script_that_cannot_be_read_is_named() {
    run(&["list", "gone.rhai"]).exits(2).complains("gone.rhai: cannot read it");
    Folder::new().write("a.rhai", b"//\n\xff").run(&["list", "a.rhai"]).exits(2).complains("a.rhai:2: ");
    pipe(&[], format!("script: {}", "a".repeat((1 << 20) + 1))).exits(2).complains("limit of 1 MiB");
}

#[test]
fn a_script_that_lacks_its_extension_is_suggested() {
    let folder = Folder::new();
    folder.write("mine.rhai", "").run(&["sim", "pig", "mine"]).exits(2).complains("did you mean `mine.rhai`?");
    folder.run(&["list", "mine"]).exits(2).complains("there is no game `mine`; did you mean `mine.rhai`?");
}

#[test]
fn habits_from_other_languages_get_a_hint() {
    let cases = [
        ("fn choose(game) { hold }", "`hold()` is a Pigs bot's move"),
        ("fn choose(game) { if game.score > 1 and game.round > 2 { hold() } else { roll() } }", "Rhai has `&&`"),
    ];
    for (script, hint) in cases {
        Folder::new().write("a.rhai", script).run(&["sim", "pig", "a.rhai"]).exits(2).complains(hint);
    }
    Folder::new().write("a.rhai", "rules.target = 5;").run(&["list", "a.rhai"]).exits(2).complains("let rules = game(");
}

#[test]
fn list_says_when_fewer_dice_are_rolled() {
    for (dice_for, sentence) in [
        (
            "if open.max() < 7 { [1, 2] } else { 2 }",
            "nothing. Once 7, 8 and 9 are covered, roll 1 or 2 dice, as you choose.",
        ),
        ("if 9 in open { 2 } else { 1 }", "nothing. Once 9 is covered, roll 1 die."),
        ("if open.sum() < 7 { 1 } else { 2 }", "nothing. How many of the dice are rolled depends"),
        ("2", "nothing. Each tile"),
    ] {
        let script = format!("let rules = game(\"tiles\"); rules.dice_for = |open| {dice_for};");
        let listed = Folder::new().write("a.rhai", script).run(&["list", "a.rhai"]).exits(0).stdout.replace('\n', " ");
        assert!(listed.contains(sentence), "{listed}");
    }
}
