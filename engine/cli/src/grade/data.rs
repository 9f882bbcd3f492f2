//! A class's report for programs: CSV, JSON, and Gradescope's JSON.

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use dicecup_programs::class::{Fault, Graded, Submission};
use dicecup_rules::text::{csv_lines, defused};
use dicecup_transcripts::check::diff::spelled_out;
use dicecup_transcripts::check::{Points, Problem, Score, Verdict};

use super::class::Class;
use super::feedback::{notes, obstacle_text};
use super::spool::Spool;
use crate::report;

pub fn csv(class: &Class) -> String {
    let has_ids = class.submissions.iter().any(|submission| submission.id.is_some());
    let titles = ["submission"].into_iter().chain(has_ids.then_some("id")).chain(["points", "max_points"]);
    let header =
        titles.map(str::to_owned).chain(class.transcripts.iter().map(|transcript| transcript.label())).collect();
    let rows = class.submissions.iter().zip(&class.rows).map(|(submission, row)| {
        let id = has_ids.then(|| submission.id.clone().unwrap_or_default());
        let numbers = [&row.score.points, &row.score.max_points].into_iter().chain(&row.earned).map(Points::to_string);
        [defused(&spelled_out(&submission.name))].into_iter().chain(id).chain(numbers).collect()
    });
    csv_lines([header].into_iter().chain(rows))
}

pub fn submission(submission: &Submission, graded: &Graded) -> Value {
    let problem = |(verdict, problem): (Option<&Verdict>, &Problem)| {
        let mut entry = json!(problem);
        entry["transcript"] = json!(verdict.map(|verdict| verdict.path.to_string_lossy()));
        entry
    };
    let failures =
        graded.verdicts.iter().flat_map(|verdict| verdict.problems.iter().map(move |it| (Some(verdict), it)));
    let problems = graded.obstacle.iter().map(|obstacle| (None, obstacle)).chain(failures);
    let Score { points, max_points } = graded.score();
    let mut entry = json!({
        "name": submission.name,
        "path": submission.path.to_string_lossy(),
        "points": points,
        "max_points": max_points,
        "problems": problems.map(problem).collect::<Vec<_>>(),
    });
    if let Some(id) = &submission.id {
        entry["id"] = json!(id);
    }
    if !graded.notes.is_empty() {
        entry["notes"] = json!(graded.notes);
    }
    entry
}

/// Students see only what is in this file, so the compiler's words go into it.
pub fn gradescope(graded: &Graded) -> Value {
    let mut results = report::gradescope(&graded.verdicts);
    results["score"] = json!(graded.score().points);
    if graded.refereed.is_some() {
        results["tests"][0]["score"] = results["score"].clone();
    }
    let output = notes(graded) + graded.obstacle.as_ref().map(obstacle_text).unwrap_or_default().as_str();
    if !output.is_empty() {
        results["output"] = output.into();
        results["output_format"] = "text".into();
    }
    if let Some(obstacle) = &graded.obstacle {
        for test in results["tests"].as_array_mut().into_iter().flatten() {
            test["output"] = format!("Not tried: {}", obstacle.message).into();
        }
    }
    results
}

#[derive(Serialize)]
struct Report<'a> {
    submissions: Spooled<'a>,
    faults: Vec<Value>,
}

/// So many submissions, which are read back one at a time.
struct Spooled<'a>(&'a Spool, usize);

impl Serialize for Spooled<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.1))?;
        (0..self.1).try_for_each(|at| list.serialize_element(&self.0.get(at).map_err(S::Error::custom)?))?;
        list.end()
    }
}

pub fn json(class: &Class, spool: &Spool) -> impl Serialize {
    let fault = |fault: &Fault| {
        json!({
            "kind": fault.kind,
            "message": class.headline(fault),
            "count": fault.submissions.len(),
            "submissions": fault.submissions.iter().map(|&at| &class.submissions[at].name).collect::<Vec<_>>(),
            "transcripts": fault.transcripts.iter().map(|&at| class.transcripts[at].path.to_string_lossy()).collect::<Vec<_>>(),
        })
    };
    let faults = class.faults.iter().map(fault).collect();
    Report { submissions: Spooled(spool, class.submissions.len()), faults }
}
