//! `--external`.

use serde_json::{Value, json};

use super::{CAREFUL, command, json};
use crate::support::{Folder, repo};

#[test]
#[ignore = "slow"]
fn the_python_example_and_the_same_bot_in_rhai_give_identical_reports() {
    let folder = Folder::new();
    folder
        .write("careful.rhai", CAREFUL)
        .write("careful.py", std::fs::read(repo("scripts/external/careful.py")).unwrap());
    for (line, format) in [("sim", "human"), ("sim", "json"), ("league", "json")] {
        let rest = format!("random --games 200 --format {format}");
        let python = command(&folder, &format!("{line} pig careful {rest} --external careful='python3 careful.py'"));
        assert_eq!(python.exits(0), command(&folder, &format!("{line} pig careful.rhai {rest}")));
    }
}

/// A bot that makes the first move, and keeps its questions in a file for each copy.
const LOGGER: &str =
    r#"--external 'log=sh -c "while read -r line; do printf \"%s\n\" \"\$line\" >> asked.\$\$; echo 0; done"'"#;

fn questions(folder: &Folder) -> Vec<Vec<Value>> {
    let files = std::fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().path());
    let logs =
        files.filter(|path| path.file_stem().unwrap() == "asked").map(|path| std::fs::read_to_string(path).unwrap());
    logs.map(|log| log.lines().map(|line| serde_json::from_str(line).unwrap()).collect()).collect()
}

#[test]
fn a_thread_has_one_copy_for_all_its_seats_and_games() {
    let folder = Folder::new();
    json(&folder, &format!("sim pig log --set target=12 --games 5 --threads 1 {LOGGER}"));
    let [asked] = &questions(&folder)[..] else { panic!("{:?}", questions(&folder)) };
    let mut numbers: Vec<&Value> = asked.iter().map(|question| &question["game"]).collect();
    numbers.dedup();
    assert_eq!(numbers.len(), 5);
}

#[test]
fn a_question_has_what_a_script_sees() {
    let folder = Folder::new();
    let position = "'{open: [Chance, Sixes], upper: 45, dice: [6, 6, 5, 2, 1], rolls_left: 0}'";
    assert_eq!(
        json(&folder, &format!("advise yahtzee {position} --bot log --estimate {LOGGER}"))["bot"],
        r#"score("Sixes")"#
    );
    let asked = &questions(&folder)[0][0];
    let expected = json!({"family": "yahtzee", "seat": 0, "score": 45, "scores": [45], "round": 12, "dice": [1, 2, 5, 6, 6], "open": ["Sixes", "Chance"], "rolls_left": 0, "upper": 45});
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(asked[key], *value, "{key}"));
    assert_eq!((&asked["rules"]["dice"], &asked["rules"]["categories"][0]), (&json!(5), &json!("Ones")));
    let chance = json!({"move": "score(\"Chance\")", "kind": "score", "points": 20, "merit": 20, "tiles": null, "kept": null, "category": "Chance", "value": null});
    assert_eq!(asked["moves"][1], chance);
}

#[test]
fn a_late_wrong_or_missing_answer_is_the_bots_error() {
    let folder = Folder::new();
    for (script, cause) in [
        ("sleep 60", "it did not answer within 1 s; it must flush"),
        ("read x; echo 2", "it answered `2`, where a move's index from 0 to 1 was wanted"),
        ("read x; echo thinking", "it answered `thinking`"),
        ("read x; echo oops >&2; exit 3", "it ended with exit code 3 without answering"),
        ("exec yes 0", "it wrote more after its answer 0"),
        ("exec cat /dev/zero", "it answered `"),
    ] {
        let timeout = if script.starts_with("sleep") { 1 } else { 60 };
        let run =
            command(&folder, &format!("sim pig b --external \"b=sh -c '{script}'\" --external-timeout {timeout}"));
        let run = run.exits(2).complains(cause).complains("the position: round 1").complains("--external");
        assert_eq!(run.stderr.starts_with("oops"), script.contains("oops"), "stderr passes through");
    }
    command(&folder, "sim pig b --external b=./gone").exits(2).complains("`./gone` could not be started");
    command(&folder, "sim pig --external greedy=cat").exits(2).complains("another bot has that name");
    command(&folder, "solve pig --bots b --external b=cat").exits(2).complains("has no exact result");
    let league = json(&folder, "league pig greedy b --external b=true --games 2");
    assert_eq!((&league["standings"][1]["name"], &league["standings"][1]["forfeits"]), (&json!("b"), &json!(2)));
}

#[test]
fn a_recording_replays_without_the_program_and_cannot_start_it() {
    let folder = Folder::new();
    let played = folder.pipe(
        &[
            "play",
            "pig",
            "--seed",
            "1",
            "--set",
            "target=12",
            "--record",
            "g.yaml",
            "--external",
            "b=sh -c 'while read x; do echo 1; done'",
        ],
        "bot:b, bot:random\n",
    );
    played.exits(0).prints("b banks");
    command(&folder, "replay g.yaml").exits(0).prints("b banks").prints("[end]");
    folder.write("touch.yaml", "{game: pig, seed: 1, external: [touch], players: [bot:touch, bot:touch]}");
    command(&folder, "replay touch.yaml").exits(2).complains("start it with `--external touch=COMMAND`");
}

#[test]
fn a_games_own_field_takes_the_place_of_a_key_of_its_name() {
    let folder = Folder::new();
    let steps = r#"fn turn(game) { ask("?", [1, 2], got) } fn got(game, n) { end_game() }"#;
    folder.write("g.rhai", format!("let rules = new_game(); rules.table = #{{ game: 7, dice: [9] }}; {steps}"));
    json(&folder, &format!("sim g.rhai log --games 2 --threads 1 {LOGGER}"));
    let seen = |asked: &Value| json!([asked["game"], asked["dice"], asked["game-number"]]);
    assert_eq!(questions(&folder)[0].iter().map(seen).collect::<Vec<_>>(), [json!([7, [9], 1]), json!([7, [9], 2])]);
}
