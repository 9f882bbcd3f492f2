//! The reports of a class, in each format.

use serde_json::json;

use super::{class_of, results, short_game};
use crate::support::Folder;

/// A transcript worth 0.1, a group worth 2.5, and one worth the default.
fn weighted_class() -> Folder {
    let folder = class_of(&[("ann", ""), ("bob", "[ $count = 3 ] && exit 4"), ("cy", "echo debug $count >&2")]);
    folder.write("suite/2.yaml", format!("# Two play.\npoints: 0.1\n{}", short_game(2)));
    folder.write("suite/3.yaml", format!("group: Many play\n{}", short_game(3)));
    folder.write("suite/4.yaml", format!("group: many\u{a0}play\npoints: 2.5\n{}", short_game(4)));
    folder.write("suite/5.yaml", short_game(5));
    folder
}

#[test]
fn people_get_a_row_for_each_submission_and_then_the_faults() {
    insta::assert_snapshot!(weighted_class().grade(&[]).exits(0).stdout, @"
    Submission      Points  Faults
    ann         3.6 of 3.6
    bob         1.1 of 3.6  #1
    cy            0 of 3.6  #2

    #1 in 1 submission: the program ended with exit code 4, not 0
        suite/3.yaml

    #2 in 1 submission: on stderr, the program printed `debug 2`, where no more is expected
        suite/2.yaml: Two play.
        suite/3.yaml
        and 2 more transcripts

    3 submissions: 1 with full points, and a mean of 1.57
    ");
}

#[test]
fn csv_has_a_column_for_each_transcript() {
    insta::assert_snapshot!(weighted_class().grade(&["--format", "csv"]).exits(0).stdout, @"
    submission,points,max_points,suite/2.yaml,suite/3.yaml,suite/4.yaml,suite/5.yaml
    ann,3.6,3.6,0.1,1,2.5,1
    bob,1.1,3.6,0.1,0,2.5,1
    cy,0,3.6,0,0,0,0
    ");
}

#[test]
fn json_has_each_problem_and_each_fault() {
    let report = weighted_class().grade(&["--format", "json"]).exits(0).json();
    let ann = json!({"name": "ann", "path": "class/ann", "points": 3.6, "max_points": 3.6, "problems": []});
    assert_eq!(report["submissions"][0], ann);
    let problem = &report["submissions"][1]["problems"][0];
    assert_eq!(
        json!([problem["kind"], problem["transcript"], problem["line"]]),
        json!(["exit-code", "suite/3.yaml", 5])
    );
    let message = "the program ended with exit code 4, not 0";
    let fault = json!({"kind": "exit-code", "message": message, "count": 1, "submissions": ["bob"], "transcripts": ["suite/3.yaml"]});
    assert_eq!(report["faults"][0], fault);
}

#[test]
fn gradescope_gets_the_same_weights_from_check_and_from_grade() {
    let folder = weighted_class();
    let checked =
        folder.run(&["check", "suite", "--program", "sh class/bob/pig.sh", "--format", "gradescope"]).exits(1);
    let graded =
        folder.run(&["grade", "suite", "--each", "class/bob", "--program", "sh pig.sh", "--format", "gradescope"]);
    assert_eq!(graded.json()["score"], 1.1);
    for run in [checked, graded.exits(0)] {
        let tests = run.prints("exit code 4").json()["tests"].take();
        let scores: Vec<_> =
            tests.as_array().unwrap().iter().map(|it| json!([it["name"], it["score"], it["max_score"]])).collect();
        assert_eq!(json!(scores), json!([["suite/2.yaml", 0.1, 0.1], ["Many play", 0, 2.5], ["suite/5.yaml", 1, 1]]));
    }
}

#[test]
fn names_and_output_stay_text() {
    let prints = r"printf '\033[2J\342\200\256=1\n' >&2";
    let names = ["\x1b[2J\nx", "-1", "=cmd|'a'!A0", "a,\"b\"", "a:b", "a?b", "zo\u{202e}ë"];
    let folder = class_of(&names.map(|name| (name, prints)));
    let is_unsafe = |c: char| c.is_control() && c != '\n' || c == '\u{202e}';
    let human = folder.grade(&["--feedback", "notes"]).exits(0).prints("\\u{1b}[2J\\nx").stdout;
    assert!(!human.contains(is_unsafe), "{human}");

    let table = folder.grade(&["--format", "csv"]).exits(0).stdout;
    let cells: Vec<String> =
        csv::Reader::from_reader(table.as_bytes()).records().map(|row| row.unwrap()[0].to_owned()).collect();
    assert_eq!(cells, ["\\u{1b}[2J\\nx", "'-1", "'=cmd|'a'!A0", "a,\"b\"", "a:b", "a?b", "zo\\u{202e}ë"]);
    assert_eq!(results(&folder.grade(&["--format", "json"])), names.map(|name| format!("{name} 0 layout")));

    let files = ["_[2J_x", "-1", "=cmd_'a'!A0", "a,_b_", "a_b", "a_b (2)", "zo\u{202e}ë"];
    for (file, cell) in files.into_iter().zip(cells) {
        let feedback = folder.read(&format!("notes/{file}.txt"));
        assert!(feedback.starts_with(cell.trim_start_matches('\'')) && !feedback.contains(is_unsafe), "{feedback}");
    }
}

#[test]
fn feedback_leaves_out_the_teachers_folders() {
    let folder = class_of(&[("ann", "echo Hello")]);
    for (game, shown, held) in [
        ("handout.rhai", "handout.rhai", "`handout.rhai` and `suite`"),
        ("suite/handout.rhai", "suite/handout.rhai", "`suite`"),
        ("suite-2/handout.rhai", "handout.rhai", "`handout.rhai` and `suite`"),
    ] {
        folder.write(game, "let rules = game(\"pigs\");");
        let [suite, game] = ["suite/", game].map(|name| folder.path(name).display().to_string());
        let options = ["--each", "class/*", "--program", "sh pig.sh", "--feedback", "notes"];
        folder.run(&[&["grade", &suite, "--game", &game][..], &options].concat()).exits(0);
        let feedback = folder.read("notes/ann.txt");
        assert!(feedback.contains(&format!("dicecup check suite/2.yaml --game {shown} ")), "{feedback}");
        assert!(feedback.ends_with(&format!("the folder that holds {held}.\n")), "{feedback}");
        assert!(!feedback.contains(folder.path("").to_str().unwrap()), "{feedback}");
    }
}

#[test]
fn only_an_earlier_report_of_the_same_kind_is_replaced() {
    let folder = class_of(&[("ann", "")]);
    for format in ["human", "csv", "json", "gradescope"] {
        let (printed, options) = (folder.grade(&["--format", format]).stdout, ["--format", format, "--out", format]);
        for _ in 0..2 {
            assert_eq!(folder.grade(&[&options[..], &["--feedback", "notes"]].concat()).exits(0).stdout, "");
            assert_eq!(folder.read(format).trim_start_matches('\u{feff}'), printed);
        }
    }
    for (options, file) in [(["--out", "roster.csv"], "roster.csv"), (["--feedback", "mine"], "mine/ann.txt")] {
        folder.write(file, "name,mail\n").grade(&options).exits(2).complains(file).complains("`--force` replaces it");
        folder.grade(&[&options[..], &["--force", "--build", "dicecup-absent"]].concat()).exits(2);
        assert_eq!(folder.read(file), "name,mail\n");
        folder.grade(&[&options[..], &["--force"]].concat()).exits(0);
        assert!(folder.read(file).contains("ann"));
    }
    folder.grade(&["--out", "absent/grades.csv"]).exits(2).complains("cannot write it");
}
