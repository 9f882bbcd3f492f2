//! Which folders are graded, and what stops the grading before anybody gets a wrong grade.

use super::{class_of, results, script};

#[test]
fn a_mistake_of_the_teachers_is_an_error_and_no_grade() {
    let folder = class_of(&[("ann", ""), ("bob", "")]);
    folder.write("file", "").write("broken/a.yaml", "{game: pigs, inputs: [expect: Hello]}");
    for (options, message) in [
        (&["--build", "dicecup-absent"][..], "`dicecup-absent` could not be started: no program on the PATH"),
        (&["--each", "klass/*"], "`--each` `klass/*` names no folder"),
        (&["--each", "suite/*"], "only files; give each submission a folder"),
        (&["--each", "class/[a"], "is no pattern"),
        (
            &["class/bob"],
            "class/bob: found no transcript (.yaml or .yml) in it; if it is a submission, put the pattern",
        ),
        (&["broken"], "broken/a.yaml:1: the transcript fails on dicecup's own game"),
        (&["absent"], "absent: there is no such suite"),
        (&["--set", "goal=1"], "goal"),
        (&["--feedback", "file"], "file: cannot write the feedback there"),
        (&["--format", "gradescope"], "is for one submission, and `--each` names 2"),
        (&["--build-timeout", "1"], "--build"),
    ] {
        assert_eq!(folder.grade(options).exits(2).complains(message).stdout, "");
    }
    folder.run(&["grade", "suite", "--each", "class/*", "--program", "dicecup-absent"]).exits(2).complains("PATH");
}

#[test]
fn each_folder_is_graded_once_under_a_name_of_its_own() {
    let folder = class_of(&[("ann", ""), ("bob [late]", ""), (".git", ""), ("__MACOSX", "")]);
    folder.write("class/list.csv", "").write("more/ann/pig.sh", script(""));
    let run = folder.grade(&["--each", "more/*/", "--each", "class/bob [late]", "--format", "json"]).exits(0);
    let run = run.complains("class/list.csv: this is no folder, and is not graded");
    assert_eq!(results(&run), ["class/ann 2", "bob [late] 2", "more/ann 2"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_from_an_old_zip_file_is_graded_too() {
    use std::os::unix::ffi::OsStrExt;

    let folder = class_of(&[("zoe", "")]);
    let latin = folder.path("class").join(std::ffi::OsStr::from_bytes(b"zo\xeb"));
    std::fs::rename(folder.path("class/zoe"), latin).unwrap();
    assert_eq!(results(&folder.grade(&["--format", "json"]).exits(0)), ["zo\\xeb 2"]);
}

#[test]
fn the_options_of_check_apply() {
    let folder = class_of(&[("ann", "echo")]);
    folder.write("low.rhai", "let rules = game(\"pigs\"); rules.default_seed = 1;");
    folder.grade(&[]).prints("0 of 2");
    folder.grade(&["--match", "loose", "--game", "low.rhai"]).exits(0).prints("2 of 2");
    folder.grade(&["--match", "loose", "--set", "target=16"]).exits(0).prints("0 of 2");
}
