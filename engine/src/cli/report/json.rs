//! The reports in JSON: dicecup's own, and Gradescope's.

use serde_json::{Value, json};

use super::count;
use crate::check::{Status, Verdict};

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
        "passed": count(verdicts, Status::Passed),
        "updated": count(verdicts, Status::Updated),
        "failed": count(verdicts, Status::Failed),
        "errors": count(verdicts, Status::Error),
        "transcripts": verdicts.iter().map(transcript).collect::<Vec<_>>(),
    })
}

pub fn gradescope(verdicts: &[Verdict]) -> Value {
    let test = |verdict: &Verdict| {
        json!({
            "name": verdict.label(),
            "score": u8::from(verdict.is_ok()),
            "max_score": 1,
            "status": if verdict.is_ok() { "passed" } else { "failed" },
            "output": format!("{}\n{}", verdict.description, verdict.explanation()).trim(),
            "output_format": "text",
        })
    };
    json!({ "tests": verdicts.iter().map(test).collect::<Vec<_>>() })
}
