//! What a submission does costs only its own points, and changes nothing that was handed in.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::{class_of, results, script};
use crate::support::{Folder, shell};

#[test]
fn a_program_that_hangs_floods_or_crashes_loses_only_its_own_points() {
    let on_three = |act: &str| format!("if [ $count = 3 ]; then {act}; fi");
    let [hangs, floods, crashes] = ["sleep 100", "yes", "kill -SEGV $$"].map(on_three);
    let folder = class_of(&[("a", &hangs), ("b", &floods), ("c", &crashes), ("d", "")]);
    let run = folder.grade(&["--timeout", "2", "--format", "json"]).exits(0);
    let starts: Vec<String> =
        results(&run).iter().map(|row| row.split(' ').take(3).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(starts, ["a 1 timeout", "b 1 flood", "c 1 crash", "d 2"]);
}

#[test]
fn a_build_that_fails_hangs_or_floods_scores_nothing() {
    let builds = [
        (
            "a",
            "seq 100 >&2; echo \"$PWD/pig.c:3: error: expected ';'\" >&2; seq 100 >&2; exit 1",
            "  | pig.c:3: error: expected",
        ),
        ("b", "sleep 100", "`sh build.sh` timed out after 2 s"),
        ("c", "yes", "was stopped after printing 4 MiB"),
        ("d", "sleep 100 & read nothing; echo warning >&2", "2 of 2 points"),
    ];
    let folder = class_of(&builds.map(|(name, ..)| (name, "")));
    for (name, build, _) in builds {
        folder.write(&format!("class/{name}/build.sh"), build);
    }
    let options = ["--build", "true", "--build", "sh build.sh", "--build-timeout", "2", "--feedback", "notes"];
    let run = folder.grade(&[&options[..], &["--format", "json"]].concat()).exits(0);
    assert_eq!(results(&run), ["a 0 build", "b 0 build", "c 0 build", "d 2"]);
    for (name, _, words) in builds {
        let feedback = folder.read(&format!("notes/{name}.txt"));
        assert!(feedback.contains(words) && feedback.lines().count() < 50, "{feedback}");
    }
}

fn write_program(folder: &Folder, path: &str, text: &str) {
    folder.write(path, format!("#!/bin/sh\n{text}"));
    fs::set_permissions(folder.path(path), fs::Permissions::from_mode(0o555)).unwrap();
}

#[test]
fn an_old_binary_earns_nothing_and_a_script_is_kept() {
    let folder = class_of(&[]);
    write_program(&folder, "class/binary/pig", &format!("{}exit\n\0", script("")));
    write_program(&folder, "class/script/pig", &script(""));
    let grade = |build: &[&str]| {
        let args = ["grade", "suite", "--each", "class/*", "--program", "./pig", "--format", "json"];
        results(&folder.run(&[&args, build].concat()).exits(0))
    };
    assert_eq!(grade(&[]), ["binary 2", "script 2"]);
    assert_eq!(grade(&["--build", "true"]), ["binary 0 not-started", "script 2"]);
    assert_eq!(grade(&["--build", "false"]), ["binary 0 build", "script 0 build"]);
    assert!(folder.path("class/binary/pig").exists());
}

#[test]
fn the_copy_is_whole_and_the_original_is_untouched() {
    let folder = class_of(&[("ann", "grep -q a .hidden/a || exit; [ ! -e shared ] || exit")]);
    folder
        .write("class/ann/.hidden/a", "a")
        .write("handout", "b")
        .write("class/ann/data", "old")
        .write("tmp/.keep", "");
    for (target, link) in [
        ("../../handout".into(), "shared"),
        (folder.path("class/ann/data"), "link"),
        (".".into(), "loop"),
        ("gone".into(), "dangling"),
    ] {
        symlink::<std::path::PathBuf, _>(target, folder.path("class/ann").join(link)).unwrap();
    }
    let grade = "dicecup grade suite --each 'class/*' --build 'sh -c \"echo new > link; touch made; grep new data\"'";
    shell(&folder, &format!("mkfifo class/ann/pipe; TMPDIR=tmp {grade} --program 'sh pig.sh'"))
        .exits(0)
        .prints("2 of 2");
    assert_eq!((folder.read("class/ann/data"), folder.path("class/ann/made").exists()), ("old".to_owned(), false));
    assert_eq!(folder.path("tmp").read_dir().unwrap().count(), 1);
}

#[test]
fn a_submission_that_is_missing_or_too_large_gets_a_row() {
    let folder = class_of(&[("ann/hw", ""), ("bob/other", ""), ("cy/hw", "")]);
    fs::File::create(folder.path("class/cy/hw/core")).unwrap().set_len(1 << 30).unwrap();
    let run = folder.run(&["grade", "suite", "--each", "class/*/hw", "--program", "sh pig.sh", "--format", "json"]);
    let run = run.exits(0).prints("cannot read class/bob/hw").prints("past the limit of 512 MiB");
    assert_eq!(results(&run), ["ann 2", "bob 0 unreadable", "cy 0 unreadable"]);
}

#[test]
fn points_earned_before_the_total_timeout_stand() {
    let folder = class_of(&[("ann", "if [ $count = 3 ]; then sleep 100; fi")]);
    let run = folder.grade(&["--timeout", "100", "--total-timeout", "1.5", "--format", "json"]).exits(0);
    assert_eq!(results(&run), ["ann 1 out-of-time"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_daemon_is_ended_before_the_next_submission() {
    let folder = class_of(&[]);
    let ids = folder.path("ids").display().to_string();
    let starts = format!("setsid sleep 100 > /dev/null 2>&1 < /dev/null & echo $! >> '{ids}'; sleep 0.1");
    let looks = format!("for id in $(cat '{ids}'); do [ -e /proc/$id ] && exit; done");
    folder.write("class/a/pig.sh", script(&starts)).write("class/b/pig.sh", script(&looks));
    assert_eq!(
        results(&folder.grade(&["--unconfined", "--threads", "1", "--format", "json"]).exits(0)),
        ["a 2", "b 2"]
    );
    assert_eq!(folder.read("ids").lines().count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn dead_processes_do_not_pile_up() {
    let folder = class_of(&[]);
    let ids = folder.path("ids").display().to_string();
    let leaves = format!("(sleep 100 > /dev/null 2>&1 < /dev/null & echo $! >> '{ids}')");
    let looks = format!("[ -e /proc/$(head -n 1 '{ids}') ] && exit");
    folder.write("class/a/pig.sh", script(&leaves)).write("class/b/pig.sh", script(&looks));
    assert_eq!(
        results(&folder.grade(&["--unconfined", "--threads", "1", "--format", "json"]).exits(0)),
        ["a 2", "b 2"]
    );
}

#[test]
fn an_interruption_prints_no_grades_and_leaves_no_copy() {
    let folder = class_of(&[("ann", "kill -TERM $PPID; sleep 100"), ("bob", "")]);
    let run = shell(
        &folder,
        "mkdir tmp; TMPDIR=tmp dicecup grade suite --each 'class/*' --program 'sh pig.sh' --unconfined; exit $?",
    );
    assert_eq!(
        (run.exits(128 + libc::SIGTERM).stdout, folder.path("tmp").read_dir().unwrap().count()),
        (String::new(), 0)
    );
}
