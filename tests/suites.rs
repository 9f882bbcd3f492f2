//! `dicecup new transcripts`.

use std::collections::BTreeMap;
use std::fs;

use rayon::prelude::*;

use crate::support::{Folder, Run, repo};

const OWN_GAMES: [&str; 7] = ["craps", "hog", "farkle", "zombie-dice", "cant-stop", "qwixx", "liars-dice"];

fn with_script(script: &str) -> Folder {
    let folder = Folder::new();
    folder.write("mine.rhai", script);
    folder
}

fn generate(folder: &Folder, options: &[&str]) -> Run {
    folder.run(&[&["new", "transcripts", "mine.rhai", "--out", "suite"], options].concat())
}

fn files(folder: &Folder) -> BTreeMap<String, String> {
    let names =
        fs::read_dir(folder.path("suite")).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.map(|name| (name.clone(), folder.read(&format!("suite/{name}")))).collect()
}

fn script_of(game: &str) -> String {
    fs::read_to_string(repo(&format!("scripts/games/{game}.rhai"))).unwrap()
}

const SMALL: &str = r#"let rules = new_game();
rules.seats = 1..=2; rules.rounds = 1;
rules.die("coin", ["heads", "tails"]);
fn turn(game) { ask("Which?", ["dice", "coin"], chosen) }
fn chosen(game, which) { if which == "dice" { roll(2, rolled) } else { roll(1, "coin", tossed) } }
fn tossed(game, coin) { game.score += if coin[0] == "heads" { 7 } else { 0 }; end_turn() }
fn rolled(game, dice) {
    if dice == 3 { game.say("Never."); }
    game.score += if dice.sum() >= 11 { 20 } else { dice.sum() };
    end_turn()
}
"#;

#[test]
fn a_suite_passes_fails_on_a_changed_rule_and_is_written_once() {
    let folder = with_script(&SMALL.replace("dice == 3", "dice[0] == 7"));
    let report = generate(&folder, &["--threads", "1"]).exits(0).stdout;
    let written = files(&folder);
    let transcripts =
        written.iter().filter(|(name, _)| name.ends_with("yaml")).map(|(name, text)| format!("# {name}\n{text}"));
    insta::assert_snapshot!([report].into_iter().chain(transcripts).collect::<Vec<_>>().join("\n"));
    folder.run(&["check", "suite", "--min-coverage", "100"]).exits(0);

    generate(&folder, &[]).exits(0).prints("nothing was added");
    assert_eq!(files(&folder), written);
    for (old, new) in [(">= 11", "> 11"), (">= 11", ">= 10"), ("{ 7 }", "{ 8 }"), ("1..=2", "2..=2")] {
        folder.write("mine.rhai", SMALL.replace("dice == 3", "dice[0] == 7").replace(old, new));
        assert_ne!(folder.run(&["check", "suite"]).code, 0, "{new}");
    }
}

#[test]
fn the_picture_is_not_changed() {
    let rules = "let rules = new_game(); rules.seats = 1; fn turn(game) { game.score = 3; end_game() }";
    let picture = "fn screen(game, width, height) { half(width + 1) } fn half(n) { `${n / 2}` }";
    let tried = |script: &str| {
        let report = generate(&with_script(script), &[]).exits(0).stdout;
        report.lines().find(|line| line.starts_with("Of ")).unwrap().to_owned()
    };
    assert_eq!(tried(&format!("{picture} {rules}")), tried(rules));
}

#[test]
#[ignore = "slow"]
fn it_adds_only_what_is_new_and_the_same_seed_gives_the_same_files() {
    let script = SMALL.replace("dice == 3", "dice[0] == 7");
    let [folder, other] = [(); 2].map(|()| with_script(&script));
    generate(&folder, &["--threads", "1", "--seed", "5"]).exits(0);
    generate(&other, &["--threads", "3", "--seed", "5"]).exits(0);
    let before = files(&folder);
    assert_eq!(before, files(&other));

    let longer = script.replace("dice[0] == 7", "dice == [2, 5] && game.seat == 1");
    folder.write("mine.rhai", longer);
    generate(&folder, &["--seed", "5"]).exits(0);
    let after = files(&folder);
    assert!(before.iter().all(|(name, text)| after[name] == *text) && after.len() > before.len());
    assert!(after.values().any(|text| text.contains("Never.")) && after.len() <= before.len() + 8);
}

const RARE: &str = r#"let rules = new_game();
rules.rounds = 10; rules.seats = 2..=4;
fn turn(game) { roll(8, rolled) }
fn rolled(game, dice) {
    game.score += dice.sum();
    if game.round == 10 && dice.pattern() == [8] { FAULT }
    ask("Go on?", ["yes", "of course"], decided)
}
fn decided(game, _choice) { end_turn() }
"#;

#[test]
#[ignore = "slow"]
fn it_finds_an_error_that_needs_eight_equal_dice_in_the_last_round() {
    let folder = with_script(&RARE.replace("FAULT", "game.scoer = 0;"));
    generate(&folder, &[]).exits(1).complains("`scoer`").complains("mine.rhai:6");
    let written = files(&folder);
    let (name, text) = written.first_key_value().unwrap();
    assert!(written.len() == 1 && name.starts_with("fails-") && text.lines().count() <= 16, "{written:?}");
    folder.run(&["check", "suite"]).exits(2).prints("`scoer`");
    generate(&folder, &[]).exits(1).prints(name);
    assert_eq!(files(&folder), written);
    folder.write("mine.rhai", RARE.replace("FAULT", "game.score = 0;")).run(&["check", "suite"]).exits(0);
}

#[test]
#[ignore = "slow"]
fn it_finds_broken_invariants_and_games_that_cannot_end() {
    let exact = "let rules = new_game(); rules.seats = 1; fn turn(game) { ask(\"?\", [1, 2], chosen) } fn chosen(game, count) { roll(count, rolled) }
        fn rolled(game, dice) { if game.score < 20 { game.score += dice.sum(); } if game.score == 20 { win() } else { end_turn() } }";
    let low = format!(
        "{}rules.invariant(\"no more than 470\", |game| game.score <= 470);",
        RARE.replace("FAULT", "game.score += 1;")
    );
    let runaway = RARE.replace("FAULT", "loop { game.score += 0; }");
    let at_once =
        "let rules = new_game(); fn turn(game) { roll(game.seats - 2, turn2) } fn turn2(game, _dice) { end_game() }";
    for (script, name, complaint) in [
        (&*low, "fails-no-more-than-470.yaml", "`no more than 470` is broken"),
        (exact, "fails-the-game-does-not-end.yaml", "does not end"),
        (&runaway, "fails-", "operations"),
        (at_once, "fails-", "-1"),
    ] {
        let folder = with_script(script);
        generate(&folder, &["--max-operations", "1000000"]).exits(1).complains(complaint).prints(name);
        assert_eq!(files(&folder).len(), 1, "{script}");
        folder.run(&["check", "suite", "--max-operations", "1000000"]).exits(2).prints(complaint);
    }
}

#[test]
fn what_is_not_for_a_suite_is_refused() {
    let folder = with_script(SMALL);
    folder.write("suite", "a file");
    for (words, complaint) in [
        ("transcripts", "name the GAME"),
        ("transcripts nothing.rhai", "nothing.rhai"),
        ("transcripts pig --program x", "takes only"),
        ("transcripts pig --set colour=red", "colour"),
        ("transcripts pig --out suite", "suite: cannot write it"),
        ("bot pig --seed 2", "only for `new transcripts`"),
    ] {
        folder.run(&["new"].into_iter().chain(words.split(' ')).collect::<Vec<_>>()).exits(2).complains(complaint);
    }
    assert!(!folder.path("transcripts").exists());
}

#[test]
#[ignore = "slow"]
fn every_other_bundled_script_gets_a_suite_that_covers_it() {
    let variants =
        fs::read_dir(repo("scripts/variants")).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    let standard = ["tiles", "yahtzee"].map(|game| format!("let rules = game(\"{game}\");"));
    let own = ["skunk", "ur", "pickomino"].map(script_of);
    variants.chain(standard).chain(own).collect::<Vec<_>>().par_iter().for_each(|script| {
        let folder = with_script(script);
        generate(&folder, &[]).exits(0);
        folder.run(&["check", "suite", "--min-coverage", "100"]).exits(0);
        assert!(files(&folder).len() <= 2 * 30, "{script}");
    });
}

/// Other changes than those that the suite was tried on as it was written, where there are others.
fn changed_scripts(script: &str) -> Vec<String> {
    const OPERATORS: [(&str, &str); 14] = [
        (" == ", " >= "),
        (" != ", " < "),
        (" >= ", " == "),
        (" <= ", " == "),
        (" > ", " != "),
        (" < ", " != "),
        (" + ", " * "),
        (" - ", " / "),
        (" * ", " - "),
        (" % ", " - "),
        (" += ", " *= "),
        (" -= ", " = "),
        (" && ", " || "),
        (" || ", " && "),
    ];
    let is_code = |at: usize| {
        let line = script[..at].rsplit('\n').next().unwrap();
        !line.contains("//")
            && line.matches('"').count().is_multiple_of(2)
            && script[..at].matches('`').count().is_multiple_of(2)
    };
    let replaced = |at: usize, length: usize, new: &str| format!("{}{new}{}", &script[..at], &script[at + length..]);
    let mut all = Vec::new();
    for (old, new) in OPERATORS {
        all.extend(
            script.match_indices(old).filter(|(at, _)| is_code(*at)).map(|(at, _)| replaced(at, old.len(), new)),
        );
    }
    for (at, _) in script.match_indices(|c: char| c.is_ascii_digit()).filter(|(at, _)| is_code(*at)) {
        let digits = script[at..].split(|c: char| !c.is_ascii_digit()).next().unwrap();
        if !script[..at].ends_with(char::is_alphanumeric) {
            all.push(replaced(at, digits.len(), &(digits.parse::<u64>().unwrap() + 2).to_string()));
        }
    }
    all
}

#[test]
#[ignore = "slow; set DICECUP_SUITE_GAMES to the paths of other scripts"]
fn a_suite_covers_each_own_game_and_catches_what_random_games_notice() {
    let others = std::env::var("DICECUP_SUITE_GAMES")
        .map(|paths| paths.split(' ').map(|path| fs::read_to_string(path).unwrap()).collect());
    let (mut noticed, mut caught) = (0, 0);
    for script in others.unwrap_or_else(|_| OWN_GAMES.map(script_of).to_vec()) {
        let folder = with_script(&script);
        generate(&folder, &[]).exits(0);
        folder.run(&["check", "suite", "--min-coverage", "100"]).exits(0);
        assert!(files(&folder).len() <= 2 * 30);
        let suite = folder.path("suite");
        let outcomes = |script: &str| {
            let (folder, limits) = (with_script(script), ["--max-operations", "100000", "--threads", "1"]);
            let sim = folder.run(
                &[
                    &["sim", "mine.rhai", "--games", "1000", "--seed", "1", "--max-rounds", "500", "--format", "json"],
                    &limits[..],
                ]
                .concat(),
            );
            (
                sim.stdout,
                folder.run(&[&["check", suite.to_str().unwrap(), "--game", "mine.rhai"], &limits[..]].concat()).code,
            )
        };
        let (games, code) = outcomes(&script);
        assert!(code == 0 && !games.is_empty());
        // A change to the picture changes no game.
        let (rules, picture) = script.split_at(script.find("fn screen").unwrap_or(script.len()));
        let changed = changed_scripts(rules).into_par_iter().map(|changed| changed + picture);
        let results: Vec<_> = changed.map(|changed| (outcomes(&changed), changed)).collect();
        for ((_, code), changed) in results.into_iter().filter(|((other, _), _)| *other != games) {
            (noticed, caught) = (noticed + 1, caught + usize::from(code != 0));
            changed
                .lines()
                .zip(script.lines())
                .filter(|(new, old)| code == 0 && new != old)
                .for_each(|(new, _)| println!("missed: {new}"));
        }
    }
    println!("{caught} of {noticed}");
    assert!(noticed >= 50 && 100 * caught >= 95 * noticed, "{caught} of {noticed}");
}
