//! A class as a teacher downloads it, and what is said of a submission that cannot be built.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::{class_of, results, script};
use crate::support::{Folder, Run};

type Files = Vec<(String, Vec<u8>)>;

fn file(name: &str, contents: impl AsRef<[u8]>) -> (String, Vec<u8>) {
    (name.to_owned(), contents.as_ref().to_vec())
}

fn zipped(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        if let Some(target) = contents.strip_prefix(b"-> ") {
            zip.add_symlink(name, str::from_utf8(target).unwrap(), SimpleFileOptions::default()).unwrap();
        } else {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(contents).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// A zip file whose one entry is said to have so many bytes.
fn claiming(size: u32, name: &str, contents: &str) -> Vec<u8> {
    let mut zip = zipped(&[file(name, contents)]);
    let listing = zip.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    zip[listing + 24..listing + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

impl Folder {
    fn add(&self, inside: &str, files: &Files) -> &Self {
        files.iter().fold(self, |folder, (name, contents)| folder.write(&format!("{inside}/{name}"), contents))
    }

    fn grade_each(&self, pattern: &str, options: &[&str]) -> Run {
        let format: &[&str] = if options.contains(&"--out") { &[] } else { &["--format", "json"] };
        self.run(&[&["grade", "suite", "--each", pattern, "--program", "sh pig.sh"], format, options].concat())
    }
}

#[test]
fn one_class_gets_the_same_grades_in_every_shape() {
    let (right, half) = (script(""), script("[ $count = 3 ] && exit 4"));
    let (in_two, part) = (script(". ./part-1.sh"), ":");
    let deep = zipped(&[file("hw1/pig.sh", &right), file("__MACOSX/hw1/._pig.sh", "x"), file(".DS_Store", "")]);
    let folders = vec![
        file("ann/pig.sh", &right),
        file("bob/pig.sh", &half),
        file("cy/pig.sh", &in_two),
        file("cy/part-1.sh", part),
        file("josé/hw1/pig.sh", &right),
        file("josé/README.md", ""),
    ];
    let canvas = vec![
        file("ann_11_101_pig.sh", "exit 1"),
        file("ann_11_102_pig-1.sh", &right),
        file("bob_LATE_12_103_pig-2.sh", &half),
        file("cy_13_104_pig.sh", &in_two),
        file("cy_13_105_part-1.sh", part),
        file("josé_14_106_hw1.zip", &deep),
    ];
    let moodle = vec![
        file("ann_11_assignsubmission_file_/pig.sh", &right),
        file("ann_11_assignsubmission_onlinetext_/onlinetext.html", "Hello"),
        file("bob_12_assignsubmission_file/pig.sh", &half),
        file("cy_13_assignsubmission_file_pig.sh", &in_two),
        file("cy_13_assignsubmission_file_part-1.sh", part),
        file("josé_14_assignsubmission_file_/hw1.zip", &deep),
        file("josé_14_assignsubmission_file_/report.pdf", ""),
    ];
    let zips = vec![
        file("ann.zip", zipped(&[file("pig.sh", &right)])),
        file("bob.ZIP", zipped(&[file("a\\b\\pig.sh", &half)])),
        file("cy.zip", zipped(&[file("pig.sh", &in_two), file("lib/p", part), file("part-1.sh", "-> lib/p")])),
        file("josé.zip", zipped(&[file("again.zip", &deep)])),
    ];
    let folder = class_of(&[]);
    for (name, files) in [("folders", folders), ("canvas", canvas), ("moodle", moodle), ("zips", zips)] {
        let inside: Files = files.iter().map(|(path, contents)| file(&format!("hw/{path}"), contents)).collect();
        folder.add(name, &files).write(&format!("{name}.zip"), zipped(&files)).write("inside.zip", zipped(&inside));
        let whole = ["canvas", "moodle"].contains(&name).then(|| name.to_owned());
        for pattern in [format!("{name}/*"), format!("{name}.zip"), "inside.zip".to_owned()].into_iter().chain(whole) {
            let run = folder.grade_each(&pattern, &[]).exits(0);
            assert_eq!(
                results(&run),
                ["ann 2", "bob 1 exit-code missing-text", "cy 2", "josé 2"],
                "{name} as {pattern}"
            );
            assert_eq!(run.stderr, "");
        }
    }
    folder.grade_each("moodle.zip", &["--out", "grades.csv"]).exits(0);
    let rows = "ann,11,2,2,1,1\nbob,12,1,2,1,0\ncy,13,2,2,1,1\njosé,14,2,2,1,1\n";
    let header = "\u{feff}submission,id,points,max_points,suite/2.yaml,suite/3.yaml\n";
    assert_eq!(folder.read("grades.csv"), format!("{header}{rows}"));
}

#[test]
fn a_bad_zip_costs_only_its_student() {
    let folder = class_of(&[]);
    let outside = folder.path("escaped").display().to_string();
    let right = file("pig.sh", script(""));
    let students = [
        ("absolute", zipped(&[right.clone(), file(&outside, "")])),
        ("broken", b"PK no zip".to_vec()),
        ("climbs", zipped(&[right.clone(), file("../../../../../escaped", "")])),
        ("fine", zipped(std::slice::from_ref(&right))),
        ("huge", claiming(600 << 20, "pig.sh", "")),
        ("lies", claiming(10, "pig.sh", &script(""))),
        ("link", zipped(&[file("pig.sh", format!("-> {}", folder.path("solution.sh").display()))])),
        (
            "through",
            zipped(&[right.clone(), file("l", format!("-> {}", folder.path("").display())), file("l/escaped", "")]),
        ),
    ];
    let mut export: Files = (1..)
        .zip(students)
        .map(|(id, (name, zip))| file(&format!("{name}_{id}_assignsubmission_file_/hw.zip"), zip))
        .collect();
    export.extend([file("up_9_assignsubmission_file_/../../../../../escaped", ""), file("../escaped", "")]);
    folder.write("export.zip", zipped(&export)).write("solution.sh", script(""));
    let run = folder.grade_each("export.zip", &[]).exits(0).complains("`../escaped` leaves the zip file's folder");
    let expected = "absolute 0 unreadable, broken 0 not-started, climbs 0 unreadable, fine 2, huge 0 unreadable, \
                    lies 0 not-started, link 0 not-started, through 0 unreadable, up 0 unreadable";
    assert_eq!(results(&run).join(", "), expected);
    run.prints("past the limit of 512 MiB").prints("leaves its folder").prints("`pig.sh` was not copied");
    assert!(!folder.path("escaped").exists());
    folder.write("cut.zip", &zipped(&export)[..100]).grade_each("cut.zip", &[]).exits(2).complains("does not open");
}

#[test]
fn students_are_neither_merged_nor_made_up() {
    let folder = class_of(&[]);
    let one = zipped(&[file("pig.sh", script(""))]);
    let twins = ["lee_1_7_pig.sh", "lee_2_8_pig.sh", "max_3_text.html"].map(|name| file(name, script("")));
    folder.add("twins", &twins.into()).write("dated/hw_2026_01_ann.zip", &one).write("dated/hw_2026_01_bob.zip", &one);
    folder.write("ann.zip", zipped(&[file("pig.sh", script("")), file("a/x", ""), file("b/x", "")]));
    assert_eq!(results(&folder.grade_each("twins/*", &[])), ["lee (1) 2", "lee (2) 2", "max 0 not-started"]);
    assert_eq!(results(&folder.grade_each("dated/*", &[])), ["hw_2026_01_ann 2", "hw_2026_01_bob 2"]);
    assert_eq!(results(&folder.grade_each("ann.zip", &[])), ["ann 2"]);
}

#[test]
fn a_folder_that_the_commands_name_stays_and_so_does_a_backup() {
    let folder = class_of(&[("ann/src", ""), ("bob/hw/src", "")]);
    folder.grade(&["--build", "cp src/pig.sh ."]).prints("2 with full points");
    folder.grade(&["--build", "sh -c 'cd src && cp pig.sh ..'"]).prints("2 with full points");
    let folder = class_of(&[("ann/pig", ""), ("bob", "[ -e old.zip ] && [ ! -e old.sh ] || exit")]);
    folder.write("class/bob/old.zip", zipped(&[file("old.sh", "")]));
    folder.grade(&["--build", "true -o pig"]).prints("2 with full points");
}

#[test]
#[cfg(unix)]
fn a_students_link_does_not_stand_for_a_folder() {
    let folder = class_of(&[("ann/hw", ""), ("bob/other", "")]);
    std::os::unix::fs::symlink("../ann/hw", folder.path("class/bob/hw")).unwrap();
    assert_eq!(results(&folder.grade_each("class/*/hw", &[])), ["ann 2", "bob 0 unreadable"]);
}

fn headlines(run: &Run) -> Vec<String> {
    let describe =
        |fault: &serde_json::Value| format!("{} {}", fault["submissions"], fault["message"].as_str().unwrap());
    run.json()["faults"].as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn a_failed_build_says_why() {
    let folder = class_of(&[]);
    let files = ["a/.DS_Store", "b/hw.rar", "c/hw.zip", "d/Pig.c", "e/main.c", "f/pig.c"];
    folder.add("class", &files.map(|name| file(name, "int main( {")).into());
    insta::assert_snapshot!(headlines(&folder.grade_each("class/*", &["--build", "cc -o pig pig.c"])).join("\n"), @r#"
    ["b","c"] the submission is nothing but an archive that does not open
    ["a"] the submission is empty
    ["d"] the build failed, as the submission has `Pig.c` for `pig.c`: letter case matters
    ["e"] the build failed, as the submission has no `pig.c`
    ["f"] the build failed: `cc -o pig pig.c` ended with exit code 1
    "#);
    folder.grade_each("class/d", &["--build", "make pig"]).prints("has `Pig.c` for `pig.c`");
    folder.write("g/Pig.sh", script("")).grade_each("g", &[]).prints("has `Pig.sh` for `pig.sh`");
}

#[test]
fn a_compiler_that_most_lack_is_the_teachers_slip() {
    let folder = class_of(&[("ann", ""), ("bob", "")]);
    folder
        .write("class/ann/Makefile", "all:\n\tabsent-cc pig.c\n")
        .write("class/bob/Makefile", "all:\n\tcd . && absent-cc\n");
    folder.write("notes/ann.txt", "ann: 2 of 2 points\n");
    let grade = || folder.grade_each("class/*", &["--build", "make", "--feedback", "notes"]);
    assert_eq!(grade().exits(2).complains("`absent-cc` is not installed").stdout, "");
    assert_eq!(folder.read("notes/ann.txt"), "ann: 2 of 2 points\n");
    folder.write("class/bob/Makefile", "all:\n");
    assert_eq!(results(&grade().exits(0).complains("1 submission cannot be built")), ["ann 0 build", "bob 2"]);
}
