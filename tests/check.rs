//! `dicecup check` against `expect` steps and snapshots.

mod strictness;

use serde_json::json;

use crate::support::Folder;

const ROLL: &str = "# One roll.\ngame: tiles\nplayers: [Ann]\nrolls: [3, 4]\ninputs:\n  - r\n";

fn with_snapshot() -> Folder {
    let folder = Folder::new();
    folder.write("transcripts/roll.yaml", ROLL).run(&["check", "--update"]).exits(0).prints("updated transcripts");
    folder
}

#[test]
fn one_changed_space_fails_with_a_diff_that_shows_it() {
    let folder = with_snapshot();
    folder.run(&["check"]).exits(0);
    folder.write("transcripts/roll.snap", folder.read("transcripts/roll.snap").replace("Sum: 7", "Sum:  7"));
    insta::assert_snapshot!("changed-space", folder.run(&["check"]).exits(1).stdout.replace('\\', "/"));
    folder.run(&["check", "--update"]).exits(0);
    folder.run(&["check"]).exits(0);
}

#[test]
fn insta_accepts_what_check_writes_and_check_leaves_what_insta_writes() {
    let folder = with_snapshot();
    let written = insta::Snapshot::from_file(&folder.path("transcripts/roll.snap")).unwrap();
    let screen = ROLL.parse::<dicecup::Transcript>().unwrap().replay().unwrap().screen().to_owned();
    assert_eq!(written.as_text().unwrap().to_string(), screen.trim_end());

    let from_insta =
        format!("\u{feff}---\nsource: tests/a.rs\nexpression: screen\n---\n{screen}\n\n").replace('\n', "\r\n");
    folder.write("transcripts/roll.snap", &from_insta).run(&["check", "--update"]).exits(0).prints("1 passed");
    assert_eq!(folder.read("transcripts/roll.snap"), from_insta);
}

#[test]
fn an_update_never_hides_a_failed_expect() {
    let folder = with_snapshot();
    let before = folder.read("transcripts/roll.snap");
    folder.write("transcripts/roll.yaml", format!("{ROLL}  - 7\n  - expect: Ann wins\n"));
    folder.run(&["check", "--update"]).exits(1).prints("roll.yaml:8: expected `Ann wins`");
    assert_eq!(folder.read("transcripts/roll.snap"), before);
}

#[test]
fn checking_nothing_fails() {
    let folder = Folder::new();
    folder.run(&["check"]).exits(1).complains("found no transcript");
    folder
        .write("a/left.snap", "")
        .run(&["check", "a"])
        .exits(1)
        .complains("left.snap: this snapshot has no transcript");
    folder.write("a/b.yaml", ROLL).run(&["check", "a"]).exits(1).prints("no `expect` step and no snapshot");
    folder.run(&["check", "missing"]).exits(2).prints("missing: cannot read it");
}

#[test]
fn each_file_is_checked_once_and_hidden_ones_not_at_all() {
    let folder = with_snapshot();
    folder.write(".github/ci.yml", "on: push").write("transcripts/.#roll.yaml", "x");
    folder.run(&["check", ".", "transcripts", "transcripts/roll.yaml"]).exits(0).prints("1 transcript: 1 passed");
    folder.write("transcripts/roll.yml", ROLL).run(&["check"]).exits(2).prints("would share a snapshot");
}

#[test]
fn an_update_refuses_a_snapshot_that_two_transcripts_would_share() {
    for other in ["x.yml", "x.YAML", "x.txt"] {
        let folder = Folder::new();
        folder.write("x.yaml", ROLL).run(&["check", "--update", "x.yaml"]).exits(0);
        let snapshot = folder.write(other, "game: pigs").read("x.snap");
        let refusal = format!("{other} and x.yaml would share a snapshot, x.snap");
        folder.run(&["check", "--update", other]).exits(2).prints(&refusal);
        folder.run(&["check", "--update", other, "x.yaml"]).exits(2).prints(&refusal);
        folder.run(&["check", other]).exits(1).complains(&refusal);
        assert_eq!(folder.read("x.snap"), snapshot);
    }
    let folder = Folder::new();
    folder.write("x.yaml", ROLL).write("x.yml", ROLL).run(&["check", "--update", "."]).exits(2);
    assert!(!folder.path("x.snap").exists());
}

#[test]
fn a_snapshot_may_open_with_blank_lines_as_it_may_for_insta() {
    let folder = with_snapshot();
    let written = folder.read("transcripts/roll.snap");
    let by_insta = || insta::Snapshot::from_file(&folder.path("transcripts/roll.snap")).unwrap().contents().clone();
    let original = by_insta();
    for fence in ["dicecup\n---\n\n", "dicecup\n--- \n", "dicecup\n---\r\n\r\n\r\n"] {
        folder.write("transcripts/roll.snap", written.replace("dicecup\n---\n", fence)).run(&["check"]).exits(0);
        assert_eq!(by_insta(), original);
    }
}

#[test]
fn an_update_deletes_what_insta_left_for_review() {
    let folder = with_snapshot();
    let pending = "transcripts/roll.snap.new";
    folder.write(pending, "stale").run(&["check"]).exits(0);
    assert!(folder.path(pending).exists());
    folder.run(&["check", "--update"]).exits(0).prints("1 passed");
    assert!(!folder.path(pending).exists());
    folder.write(pending, "stale").write("transcripts/roll.snap", "old").run(&["check", "--update"]).exits(0);
    assert!(!folder.path(pending).exists());
}

#[test]
fn junit_has_only_the_attributes_that_jenkins_allows() {
    let xml = mixed().run(&["check", "--no-snapshots", "t", "--format", "junit"]).stdout;
    for element in roxmltree::Document::parse(&xml).unwrap().descendants().filter(roxmltree::Node::is_element) {
        let allowed: &[&str] = match element.tag_name().name() {
            "testsuites" => &["name", "time", "tests", "failures", "errors"],
            "testsuite" => &["name", "time", "tests", "failures", "errors", "skipped"],
            "testcase" => &["name", "time", "classname"],
            "failure" | "error" => &["type", "message"],
            other => panic!("<{other}>"),
        };
        assert!(element.attributes().all(|attribute| allowed.contains(&attribute.name())), "{xml}");
    }
}

#[test]
fn json_escapes_every_control_character() {
    let folder = Folder::new();
    folder.write("a.yaml", r#"{description: "a\x7f\x85\x9b\Lé", game: tiles, inputs: ["\x9b", expect: menu]}"#);
    for format in ["json", "gradescope"] {
        let run = folder
            .run(&["check", "--no-snapshots", "a.yaml", "--format", format])
            .exits(0)
            .prints(r"a\u007f\u0085\u009b\u2028é");
        assert!(run.json().to_string().contains("a\x7f\u{85}\u{9b}\u{2028}é"));
    }
    folder.run(&["replay", "a.yaml", "--format", "json"]).exits(0).prints(r#""input": "\u009b""#);
}

fn mixed() -> Folder {
    let folder = Folder::new();
    folder.write("t/a.yaml", "game: [").write("t/c.YML", format!("{ROLL}  - expect: \"Sum: 7\""));
    folder.write(
        "t/b.yaml",
        format!("description: \"<b> & \\\"q\\\" ]]> \\e[2J \\uFFFF\"\n{ROLL}  - expect: \"<\\e[31m&\""),
    );
    folder
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let report = mixed().run(&["check", "--no-snapshots", "t", "--format", "json"]).exits(2).json();
    let statuses: Vec<_> =
        report["transcripts"].as_array().unwrap().iter().map(|transcript| &transcript["status"]).collect();
    assert_eq!(json!(statuses), json!(["error", "failed", "passed"]));
    assert_eq!(json!([report["passed"], report["failed"], report["errors"]]), json!([1, 1, 1]));
    assert_eq!(report["transcripts"][1]["problems"][0]["line"], 8);
    assert_eq!(report["transcripts"][1]["description"], "<b> & \"q\" ]]> \x1b[2J \u{ffff}");
}

#[test]
fn users_text_stays_text_in_junit_and_on_the_terminal() {
    let folder = mixed();
    let xml = folder.run(&["check", "--no-snapshots", "t", "--format", "junit"]).exits(2).stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let counts = ["tests", "failures", "errors"].map(|name| document.root_element().attribute(name).unwrap());
    assert_eq!(counts, ["3", "1", "1"]);
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert!(failure.text().unwrap().starts_with("<b> & \"q\" ]]> \\u{1b}[2J"), "{xml}");

    let colored = folder
        .run(&["check", "--no-snapshots", "t", "--color", "always"])
        .prints("expected `<\\u{1b}[31m&`")
        .prints("\x1b[1m");
    assert!(!colored.stdout.contains("\x1b[2J"));
}
