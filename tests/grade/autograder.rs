//! `dicecup new autograder`, run in a scratch copy of Gradescope's folders.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use serde_json::{Value, json};

use super::{c_source, class_of, pigs_suite, script};
use crate::support::{Folder, shell};

/// Does what Gradescope does with the files of `autograder/`, none of which a zip file need keep executable.
fn install(folder: &Folder) {
    let unpack = "mkdir -p root/results && mv autograder root/source && find root -type f -exec chmod 600 {} +";
    let copy = "install -m 755 root/source/run_autograder root/run_autograder";
    shell(folder, &format!("{unpack} && {copy} && bash root/source/setup.sh")).exits(0);
}

fn submit(folder: &Folder, file: &str, text: &str) -> Value {
    folder.write(&format!("root/submission/{file}"), text);
    shell(folder, "cd root && ./run_autograder");
    serde_json::from_str(&folder.read("root/results/results.json")).unwrap()
}

/// The score, and the sums of the tests' scores and of their maximums.
fn scores(results: &Value) -> Value {
    let sum =
        |key: &str| results["tests"].as_array().unwrap().iter().map(|test| test[key].as_u64().unwrap()).sum::<u64>();
    json!([results["score"], sum("score"), sum("max_score")])
}

#[test]
#[ignore = "waits for a program that hangs"]
fn a_correct_a_hanging_and_an_uncompilable_submission_get_their_scores() {
    let folder = Folder::new();
    folder
        .run(&["new", "autograder", &pigs_suite(), "--timeout", "1"])
        .exits(0)
        .prints("26 transcripts, with a total of 26");
    install(&folder);
    assert_eq!(scores(&submit(&folder, "pig.c", &c_source(&[]))), json!([26, 26, 26]));

    let hanging = submit(&folder, "pig.c", "int main(void) { for (;;); }");
    assert_eq!(scores(&hanging), json!([0, 0, 26]));
    assert!(hanging["tests"][0]["output"].as_str().unwrap().contains("timed out after 1 s"), "{hanging:#}");

    let uncompilable = submit(&folder, "pig.c", "int main(void) { return points; }");
    assert_eq!(scores(&uncompilable), json!([0, 0, 26]));
    assert!(uncompilable["output"].as_str().unwrap().contains("pig.c:1:25: error:"), "{uncompilable:#}");
}

#[test]
fn it_needs_no_file_outside_it_and_runs_no_student_as_root() {
    let folder = class_of(&[]);
    folder.write("rules/short.rhai", "let rules = game(\"pigs\"); rules.target = 15;");
    folder.write("suite/3.yaml", "{game: ../rules/short.rhai, points: 4, rolls: [Snouter], inputs: [3, 7]}");
    let program = "sh pig.sh '$(touch ran)' \"it's\"";
    folder.run(&["new", "autograder", "suite", "--program", program, "--match", "loose"]).exits(0);
    shell(&folder, "rm -r rules suite").exits(0);
    install(&folder);
    let looks = "echo; [ $(id -u) != 0 ] && [ \"$1 $2\" = '$(touch ran) it'\\''s' ] || exit";
    let results = submit(&folder, "pig.sh", &script(looks));
    assert_eq!(scores(&results), json!([5, 5, 5]), "{results:#}");
    assert_eq!(results["tests"][1]["name"], "transcripts/suite/3.yaml");
}

#[test]
fn it_takes_the_handouts_game_along_and_always_leaves_results() {
    let folder = class_of(&[]);
    folder.write("suite/2.yaml", "{game: pigs, rolls: [Snouter], inputs: [2, 7, expect: old words]}");
    folder.write("rules/my handout.rhai", "let rules = game(\"pigs\"); rules.target = 15;");
    let args = ["new", "autograder", "suite", "--program", "sh pig.sh", "--game", "rules/my handout.rhai"];
    folder.run(&args).exits(0);
    install(&folder);
    assert_eq!(scores(&submit(&folder, "pig.sh", &script(""))), json!([2, 2, 2]));
    let results = submit(&folder, "pig.sh", "kill -KILL $PPID");
    assert!(results["score"] == 0 && results["output"].as_str().unwrap().contains("could not finish"), "{results:#}");
}

#[test]
fn nothing_is_overwritten_or_left_half_done() {
    let folder = class_of(&[]);
    folder.write("mine/setup.sh", "mine").write("broken/a.yaml", "game: nothing");
    for (args, message) in [
        (&["autograder", "suite", "--out", "mine"][..], "mine: it already exists"),
        (&["autograder", "broken"], "broken/a.yaml:1: there is no game `nothing`"),
        (&["autograder"], "name the SUITE"),
        (&["autograder", "suite", "--build", "make"], "--program"),
        (&["bot", "pig", "--out", "mine"], "only for `new autograder`"),
    ] {
        folder.run(&[&["new"], args].concat()).exits(2).complains(message);
    }
    assert_eq!((folder.read("mine/setup.sh"), folder.path("").read_dir().unwrap().count()), ("mine".to_owned(), 3));
}

#[test]
fn force_replaces_an_autograder_and_no_other_transcripts() {
    let folder = class_of(&[]);
    folder.run(&["new", "autograder", "suite"]).exits(0);
    folder.run(&["new", "autograder", "suite/2.yaml", "--force"]).exits(0);
    assert!(
        folder.path("autograder/transcripts/2.yaml").exists() && !folder.path("autograder/transcripts/suite").exists()
    );
    folder.write("transcripts/mine.yaml", "mine");
    folder
        .run(&["new", "autograder", "suite", "--out", ".", "--force"])
        .exits(2)
        .complains("would lose its transcripts");
}

#[test]
fn a_submission_may_be_one_folder_deeper() {
    let folder = class_of(&[]);
    folder.run(&["new", "autograder", "suite", "--program", "sh pig.sh"]).exits(0);
    install(&folder);
    assert_eq!(scores(&submit(&folder, "hw1/pig.sh", &script(""))), json!([2, 2, 2]));
}
