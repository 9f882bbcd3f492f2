//! The reports in JSON: dicecup's own, and Gradescope's.

use serde_json::{Value, json};

use dicecup_rules::text::joined;
use dicecup_transcripts::check::{Status, Test, Verdict, tests_of};

pub fn report(verdicts: &[Verdict]) -> Value {
    let transcript = |verdict: &Verdict| {
        json!({
            "path": verdict.path.to_string_lossy(),
            "description": verdict.description,
            "status": verdict.status,
            "problems": verdict.problems,
            "warnings": verdict.warnings,
        })
    };
    json!({
        "passed": Status::Passed.count_in(verdicts),
        "updated": Status::Updated.count_in(verdicts),
        "failed": Status::Failed.count_in(verdicts),
        "errors": Status::Error.count_in(verdicts),
        "transcripts": verdicts.iter().map(transcript).collect::<Vec<_>>(),
    })
}

pub fn gradescope(verdicts: &[Verdict]) -> Value {
    let test = |test: &Test| {
        let told = test.verdicts.iter().filter(|verdict| test.is_ok() || !verdict.is_ok());
        let told = told.map(|verdict| format!("{}\n{}", verdict.description, verdict.explanation()).trim().to_owned());
        json!({
            "name": test.name,
            "score": test.earned(),
            "max_score": test.worth(),
            "status": if test.is_ok() { "passed" } else { "failed" },
            "output": joined(told, "\n\n"),
            "output_format": "text",
        })
    };
    json!({ "tests": tests_of(verdicts).iter().map(test).collect::<Vec<_>>() })
}
