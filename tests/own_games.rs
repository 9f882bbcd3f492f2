//! Own games through the commands.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, pipe, repo, run};

fn example(name: &str) -> String {
    repo("tests/own").join(name).to_str().unwrap().to_owned()
}

/// A report without the name of its game.
fn simulated(args: &[&str]) -> Value {
    let mut report = run(&[&["sim", "--format", "json"], args].concat()).exits(0).json();
    report["game"].take();
    report
}

#[test]
fn the_examples_play_as_the_bundled_games_do() {
    for (name, set) in [("farkle", "target=1500"), ("hog", "target=40")] {
        let report = |game: &str| simulated(&[game, "greedy", "random", "--games", "100", "--set", set]);
        assert_eq!(report(&example(&format!("{name}.rhai"))), report(name));
    }
}

#[test]
fn restated_pig_gives_the_native_games_results_for_the_same_dice_and_moves() {
    for seats in ["2", "3", "10"] {
        let report = |game: &str| simulated(&[game, "--seats", seats, "--games", "500"]);
        assert_eq!(report(&example("pig.rhai")), report("pig"));
    }
    let typed = |game: &str| {
        let inputs = "roll, roll, hold, roll, hold, ".repeat(2);
        let yaml =
            format!("{{game: '{game}', set: {{target: 30}}, seed: 5, players: [Ann, bot:greedy], inputs: [{inputs}]}}");
        let replay = pipe(&["replay", "--format", "json"], yaml).json();
        (replay["rolls"].clone(), replay["games"].clone())
    };
    assert_eq!(typed(&example("pig.rhai")), typed("pig"));
    assert_eq!(typed("pig").1.as_array().unwrap().len(), 1);
}

#[test]
fn a_report_depends_on_neither_threads_nor_the_step_cache() {
    let report =
        |options: &[&str]| simulated(&[&["zombie-dice", "greedy", "random", "--games", "20"], options].concat());
    let usual = report(&["--threads", "1"]);
    assert_eq!(usual, report(&["--threads", "3"]));
    assert_eq!(usual, report(&["--step-cache", "0"]));
}

#[test]
fn a_bot_sees_the_fields_from_its_own_seat() {
    let folder = Folder::new();
    folder.write(
        "game.rhai",
        r#"let rules = new_game(); rules.setting("goal", 4); rules.player = #{ lives: 3 }; rules.turn = #{ pot: 1 };
        fn turn(game) { game.lives = 9; game.score = -2; roll([1, 1], rolled) }
        fn rolled(game, dice) { ask(game.others[0], "?", [#{ value: [2, "a"], points: 5 }, "no"], answered) }
        fn answered(game, answer) { game.say(`${answer}`); end_game() }"#,
    );
    let bot = r#"fn choose(game) {
        print([game.family, game.seat, game.seats, game.lives, game.pot, game.scores, game.dice, game.question, game.rules.goal]);
        print([game.others[-1].lives, game.players[0].seat, game.moves, game.moves[0].kind, game.moves[0].value, game.moves[1].tiles]);
        let wish = choice(["A", 2]);
        print([wish.points, wish in game.moves, game.playouts(wish, 3).win]);
        wish
    }"#;
    let played = folder.write("bot.rhai", bot).run(&["play", "game.rhai", "--players", "Ann,bot:bot.rhai,Cy"]);
    let expected = [
        r#"["own", 1, 3, 3, 1, [-2, 0, 0], [1, 1], "answered", 4]"#,
        r#"[9, 0, [choice([2, "a"]), choice("no")], "choice", [2, "a"], ()]"#,
        "[5, true, 0.5]",
    ];
    assert_eq!(played.exits(0).prints("? 2 a\n[2, \"a\"]\n").stderr.lines().collect::<Vec<_>>(), expected);

    for (body, cause) in [
        ("choice(3)", "`choice(3)` is not legal: it is not among the options"),
        ("game.lives = 1; game.moves[0]", "cannot be changed"),
        ("game.others[0].lives = 1; game.moves[0]", "cannot be changed"),
    ] {
        folder.write("bot.rhai", format!("fn choose(game) {{ {body} }}"));
        let played = folder.run(&["play", "game.rhai", "--players", "Ann,bot:bot.rhai"]);
        played.exits(2).complains(cause).complains("question \"answered\", pot 1, lives by seat [9, 3]");
    }
}

const BREAKS_LATE: &str = "let rules = new_game();
fn turn(game) { ask(\"How many?\", 1..=2, got) }
fn got(game, count) { game.score += count; if game.score < 3 { end_turn() } }
";

#[test]
fn a_failing_step_keeps_the_recording_and_says_how_to_see_it_again() {
    let folder = Folder::new();
    let played = folder
        .write("late.rhai", BREAKS_LATE)
        .pipe(&["play", "late.rhai", "--players", "Ann", "--record", "a.yaml"], "2\n1\n");
    played.exits(2).complains("--> late.rhai:3:").complains("round 2, seat 0, scores [2]");
    assert!(folder.read("a.yaml").ends_with("inputs:\n  - 2\n"));
    folder
        .run(&["sim", "late.rhai"])
        .exits(2)
        .complains("in game 0")
        .complains("To see it again, run: dicecup play late.rhai");
}

#[test]
fn a_step_in_a_transcripts_script_fails_at_the_transcripts_line() {
    let yaml = format!("players: [Ann]\nscript: |\n  {}\ninputs: [2, 2]\n", BREAKS_LATE.trim().replace('\n', "\n  "));
    let replayed = Folder::new().write("a.yaml", yaml).run(&["replay", "a.yaml"]);
    replayed.exits(2).complains("error: a.yaml:6: the step `got` returned nothing").complains("--> a.yaml:5:");
}

#[test]
fn a_recording_resumes_without_its_script() {
    let folder = Folder::new();
    folder.write("hog.rhai", fs::read(example("hog.rhai")).unwrap());
    let play = ["play", "hog.rhai", "--players", "Ann,bot:greedy", "--seed", "4", "--set", "target=30"];
    let whole = folder.pipe(&play, "4\n".repeat(30)).exits(0).prints("Final standings");
    folder.pipe(&[&play[..], &["--record", "a.yaml"]].concat(), "4\n").exits(0);
    fs::remove_file(folder.path("hog.rhai")).unwrap();
    assert_eq!(folder.pipe(&["play", "--resume", "a.yaml"], "4\n".repeat(30)).exits(0).stdout, whole.stdout);
    folder.run(&["replay", "a.yaml"]).exits(0).prints("[end]");
}

#[test]
fn a_forced_face_must_be_on_the_die_that_it_falls_to() {
    let replay = |rolls: &str| pipe(&["replay"], format!("{{game: zombie-dice, players: [A, B], rolls: [{rolls}]}}"));
    replay("RED, red, green, shotgun").exits(0).prints("A draws: green, red, red\nA rolls: green shotgun");
    replay("brian").exits(2).complains("did you mean `brain`?");
    replay("brain").exits(2).complains("forced roll number 1 is `brain`, but the die rolled then has no such face");
}

#[test]
fn a_step_that_prints_does_so_every_time() {
    let script =
        "let rules = new_game(); rules.rounds = 3; fn turn(game) { print(\"turn\"); end_turn() } print(\"loaded\");";
    let played = Folder::new().write("a.rhai", script).run(&["play", "a.rhai", "--players", "Ann"]);
    assert_eq!(played.exits(0).stderr, "loaded\nturn\nturn\nturn\n");
}

#[test]
fn a_scripts_text_stays_text() {
    let script = r#"let rules = new_game(); rules.turn = #{ word: "{player}\x1b" };
        fn turn(game) { game.say("{word} {player} \x1b[2J"); ask("\x07", [#{ value: 1, label: "\x1b" }, 2], got) }
        fn got(game, n) { win() } fn board(game) { "\x1b[H  \n" }"#;
    let played = Folder::new().write("a.rhai", script).pipe(&["play", "a.rhai", "--players", "{word}"], "1\n").exits(0);
    assert!(!played.stdout.contains(|c: char| c.is_control() && c != '\n'));
    played.prints("{player}\\u{1b} {word} \\u{1b}[2J\n\\u{1b}[H\nOptions:\n  1  \\u{1b}\n  2\n");
}

#[test]
fn new_prints_a_game_and_all_that_goes_with_it() {
    let folder = Folder::new();
    let print =
        |file: &str, args: &[&str]| _ = folder.write(file, folder.run(&[&["new"], args].concat()).exits(0).stdout);
    print("mine.rhai", &["game"]);
    print("craps.rhai", &["game", "--from", "craps"]);
    print("house.rhai", &["variant", "hog"]);
    for game in ["mine.rhai", "craps.rhai", "house.rhai"] {
        print("bot.rhai", &["bot", game]);
        print("first.yaml", &["transcript", game]);
        folder.run(&["check", "--no-snapshots", "first.yaml"]).exits(0);
        assert_eq!(
            folder.run(&["sim", game, "bot.rhai", "--games", "5", "--format", "json"]).exits(0).json()["games"],
            json!(5)
        );
    }
    folder.run(&["new", "game", "hog"]).exits(2).complains("`--from hog`");
    folder.run(&["new", "bot"]).exits(2).complains("name the GAME");
}

#[test]
fn any_players_name_can_be_shown_and_a_named_winner_stands_first() {
    let folder = Folder::new();
    folder.write(
        "game.rhai",
        r#"let rules = new_game();
        fn turn(game) { ask("Rob whom?", game.others.map(|other| #{ value: other.seat, label: other.name }), robbed) }
        fn robbed(game, seat) { game.say(`{player} robs ${game.players[seat].name}.`); win(game.players[seat]) }
        fn board(game) { `${game.name}'s board` }"#,
    );
    folder.write("game.yaml", "{game: game.rhai, players: [Ann, '{round}', Cy], inputs: [2]}");
    let screen = folder.run(&["replay", "game.yaml"]).exits(0).stdout;
    for shown in
        ["Ann's board", "  1  {round}\n  2  Cy\n", "Ann robs Cy.", " 1. Cy       0\n 2. Ann      0\n 2. {round}"]
    {
        assert!(screen.contains(shown), "{shown} in {screen}");
    }
}
