//! The reports that the pages for teachers and for students show.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use super::c_source;
use crate::support::{block, shell, with_suites};

#[test]
fn the_teachers_page_shows_a_real_report() {
    let folder = with_suites();
    let sources =
        [c_source(&[]), c_source(&["unchecked-seed"]), "int main( {".into(), c_source(&["unchecked-seed", "crash"])];
    for (number, source) in (1..).zip(sources) {
        folder.write(&format!("submissions/student-{number}/pig.c"), source);
    }
    let run = shell(&folder, &block("grading.md", "sh", "dicecup grade")).exits(0);
    assert_eq!(run.stdout, block("grading.md", "text", "Submission"));
}

#[test]
fn the_students_page_shows_a_real_report() {
    let folder = with_suites();
    folder.write("pig.c", c_source(&["wrong-error-text"]));
    let run = shell(&folder, &block("checking-programs.md", "sh", "dicecup check")).exits(1);
    run.prints(&block("students.md", "text", "FAILED"));
}
