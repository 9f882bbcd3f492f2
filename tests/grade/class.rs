//! The class's faults: each bug that is planted shows once, with the submissions that have it.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::collections::{BTreeMap, BTreeSet};

use super::{c_source, pigs_suite};
use crate::support::{Folder, Run};

const UNCOMPILABLE: &str = "uncompilable";

/// The faults of real solutions, and the kind of each.
const FAULTS: [(&str, &str); 15] = [
    ("int-seed", "extra-text"),
    ("negative-seed", "missing-text"),
    ("unchecked-seed", "missing-text"),
    ("octal", "wrong-play"),
    ("errors-on-stdout", "wrong-stream"),
    ("wrong-error-text", "wrong-text"),
    ("count-kept", "wrong-play"),
    ("trailing-spaces", "layout"),
    ("wrong-wrap", "wrong-play"),
    ("misses-100", "wrong-play"),
    ("exit-code", "exit-code"),
    ("crash", "crash"),
    ("retries", "flood"),
    (UNCOMPILABLE, "build"),
    ("spin", "loop"),
];

/// Grades a student for each list of faults, and asserts that the report has those faults and no others.
fn assert_faults_are_found(class: &[Vec<&str>], options: &[&str]) {
    let folder = Folder::new();
    let mut planted: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (at, faults) in class.iter().enumerate() {
        let name = format!("student-{at:03}");
        let source = if faults.contains(&UNCOMPILABLE) { format!("int main{at}( {{") } else { c_source(faults) };
        folder.write(&format!("class/{name}/pig.c"), source);
        for fault in faults {
            planted.entry(fault).or_default().push(name.clone());
        }
    }
    let report = grade(&folder, &[options, &["--format", "json"]].concat()).json();

    let kind_of = |fault: &str| FAULTS.iter().find(|(name, _)| *name == fault).unwrap().1.to_owned();
    let mut planted: Vec<(String, Vec<String>)> =
        planted.into_iter().map(|(fault, names)| (kind_of(fault), names)).collect();
    let describe = |fault: &serde_json::Value| {
        let names: Vec<String> = serde_json::from_value(fault["submissions"].clone()).unwrap();
        assert_eq!(fault["count"], names.len());
        (fault["kind"].as_str().unwrap().to_owned(), names)
    };
    let mut found: Vec<(String, Vec<String>)> = report["faults"].as_array().unwrap().iter().map(describe).collect();
    planted.sort();
    found.sort();
    assert_eq!(found, planted, "{:#}", report["faults"]);
    for (submission, faults) in report["submissions"].as_array().unwrap().iter().zip(class) {
        assert_eq!(submission["points"] == 26, faults.is_empty(), "{faults:?}");
    }
}

fn grade(folder: &Folder, options: &[&str]) -> Run {
    let args = ["grade", &pigs_suite(), "--each", "class/*", "--build", "cc -o pig pig.c", "--program", "./pig"];
    folder.run(&[&args, options].concat()).exits(0)
}

#[test]
fn bugs_with_one_symptom_are_told_apart_and_a_submission_counts_for_each_of_its_own() {
    let class = [
        vec!["wrong-wrap", "octal"],
        vec!["negative-seed", "unchecked-seed"],
        vec!["trailing-spaces", "misses-100"],
        vec!["crash", "wrong-wrap"],
        vec!["wrong-wrap"],
        vec!["octal"],
        vec!["misses-100"],
        vec!["negative-seed"],
        vec!["unchecked-seed"],
    ];
    assert_faults_are_found(&class, &[]);
}

#[test]
#[ignore = "compiles 200 programs"]
fn two_hundred_submissions_show_each_planted_fault_once_with_its_count() {
    let counts = [17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 3, 4, 2];
    let mut class: Vec<Vec<&str>> =
        FAULTS.iter().zip(counts).flat_map(|((fault, _), count)| vec![vec![*fault]; count]).collect();
    let pairs = [["int-seed", "wrong-wrap"], ["exit-code", "trailing-spaces"], ["crash", "wrong-error-text"]];
    class.extend(pairs.map(Vec::from));
    class.resize(200, Vec::new());
    // 77 has no factor in common with 200, so this shuffles them.
    let class: Vec<Vec<&str>> = (0..200).map(|at| class[at * 77 % 200].clone()).collect();
    assert_faults_are_found(&class, &["--timeout", "3"]);
}

#[test]
fn a_students_report_shows_each_cause_once_and_names_every_failure() {
    let folder = Folder::new();
    folder.write("class/ann/pig.c", c_source(&["wrong-wrap", "int-seed", "crash"]));
    grade(&folder, &["--feedback", "notes"]);
    let feedback = folder.read("notes/ann.txt");
    let points: usize = feedback.split(' ').nth(1).unwrap().parse().unwrap();
    assert!(points < 10 && feedback.matches("FAILED ").count() == 26 - points, "{feedback}");
    assert_eq!(feedback.matches("To check it again").count(), 3, "{feedback}");
    for cause in ["but it printed `Charlotte rolls", "where no more is expected", "SIGSEGV"] {
        assert!(feedback.contains(cause), "{feedback}");
    }
}

#[test]
#[ignore = "slow"]
fn a_wide_bug_is_not_taken_for_the_narrow_ones_whose_transcripts_it_fails() {
    let edits = [
        ("return 2022", "return 2021"),
        ("10, 15, 5", "10, 10, 5"),
        ("random() % 7", "random() % 6"),
        ("int player = 0;;", "int player = 1;;"),
        ("players > 10", "players > 9"),
        ("\"Random seed: \"", "\"\""),
    ];
    let folder = Folder::new();
    for (at, (right, wrong)) in edits.into_iter().enumerate() {
        folder.write(&format!("class/{at}/pig.c"), c_source(&[]).replace(right, wrong));
    }
    for mode in ["exact", "expect"] {
        let report = grade(&folder, &["--match", mode, "--format", "json"]).json();
        let headlines = report["faults"].as_array().unwrap().iter().map(|fault| fault["message"].as_str());
        assert_eq!(headlines.collect::<BTreeSet<_>>().len(), edits.len(), "{mode}");
        let having: Vec<&serde_json::Value> =
            report["faults"].as_array().unwrap().iter().map(|fault| &fault["submissions"]).collect();
        assert_eq!(serde_json::json!(having), serde_json::json!([["0"], ["1"], ["2"], ["3"], ["4"], ["5"]]), "{mode}");
    }
}
