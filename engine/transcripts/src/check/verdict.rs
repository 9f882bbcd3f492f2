//! What a check found out about one transcript.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cause::{Cause, Kind};
use super::weight::Weight;
use crate::transcript::{Failure, Lined, Transcript, TranscriptError, label_of};

/// How a transcript fared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Everything held.
    Passed,
    /// Every `expect` held, and the snapshot was written.
    Updated,
    /// Something did not hold.
    Failed,
    /// It could not be judged.
    Error,
}

impl Status {
    /// How many of the verdicts have it.
    pub fn count_in(self, verdicts: &[Verdict]) -> usize {
        verdicts.iter().filter(|verdict| verdict.status == self).count()
    }
}

/// One thing that is wrong.
#[derive(Debug, Clone, serde::Serialize)]
pub struct Problem {
    /// The line of the transcript, if it has one.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
    /// Whole lines that show it.
    pub details: String,
    /// Why a program has it. A slip in the layout is followed by the cause that it would hide.
    #[serde(rename = "kind", serialize_with = "first_kind", skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<Cause>,
}

fn first_kind<S: serde::Serializer>(causes: &[Cause], serializer: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&causes.first().map(|cause| cause.kind), serializer)
}

impl Problem {
    /// A problem that its message says all about.
    pub fn new(line: Option<usize>, message: impl Into<String>) -> Self {
        Self { line, message: message.into(), details: String::new(), causes: Vec::new() }
    }

    /// A program's problem whose message is its cause's summary.
    pub fn caused_by(cause: Cause, details: String) -> Self {
        Self { line: None, message: cause.summary.clone(), details, causes: vec![cause] }
    }

    /// As a compiler would show it: the place, the message, and the details indented below.
    pub fn render(&self, label: &str) -> String {
        let line = self.line.map_or_else(String::new, |line| format!(":{line}"));
        format!("{label}{line}: {}\n{}", self.message, textwrap::indent(&self.details, "  "))
    }
}

impl From<&Failure> for Problem {
    fn from(failure: &Failure) -> Self {
        Self { details: failure.details(), ..Self::new(Some(failure.line), failure.kind.to_string()) }
    }
}

impl From<TranscriptError> for Problem {
    fn from(error: TranscriptError) -> Self {
        Self::new(error.line, error.cause.to_string())
    }
}

impl From<&Lined<String>> for Problem {
    fn from(warning: &Lined<String>) -> Self {
        Self::new(Some(warning.line), &warning.value)
    }
}

/// The result for one transcript. It holds no screens, so a run's memory stays small.
#[derive(Debug, Clone)]
pub struct Verdict {
    /// The transcript.
    pub path: PathBuf,
    /// What it is about.
    pub description: String,
    /// What it counts for.
    pub weight: Weight,
    /// How it fared.
    pub status: Status,
    /// Why it did not pass.
    pub problems: Vec<Problem>,
    /// What is odd but no failure.
    pub warnings: Vec<Problem>,
    /// How long it took.
    pub time: Duration,
}

impl Verdict {
    /// Runs `judge`, which adds to a verdict that has passed so far. A problem that it adds fails
    /// the transcript, and one that it returns makes the transcript an error.
    pub fn reach(path: &Path, judge: impl FnOnce(&mut Self) -> Result<(), Problem>) -> Self {
        let started = std::time::Instant::now();
        let mut verdict = Self {
            path: path.to_owned(),
            description: String::new(),
            weight: Weight::default(),
            status: Status::Passed,
            problems: Vec::new(),
            warnings: Vec::new(),
            time: Duration::ZERO,
        };
        if let Err(problem) = judge(&mut verdict) {
            verdict.problems.push(problem);
            verdict.status = Status::Error;
        } else if !verdict.problems.is_empty() {
            verdict.status = Status::Failed;
        }
        verdict.time = started.elapsed();
        verdict
    }

    /// Takes over what a transcript says about itself.
    pub fn describe(&mut self, transcript: &Transcript) {
        self.description.clone_from(&transcript.description);
        self.weight = Weight::of(transcript);
    }

    /// The causes of a program's failure. What follows a fault in more than the layout is taken for its effect.
    pub fn causes(&self) -> Vec<&Cause> {
        let mut causes: Vec<&Cause> = self.problems.iter().flat_map(|problem| &problem.causes).collect();
        causes.truncate(causes.iter().take_while(|cause| cause.kind == Kind::Layout).count() + 1);
        causes
    }

    /// The path as reports show it.
    pub fn label(&self) -> String {
        label_of(&self.path)
    }

    /// Whether it counts as a success.
    pub fn is_ok(&self) -> bool {
        matches!(self.status, Status::Passed | Status::Updated)
    }

    /// Every problem, rendered.
    pub fn explanation(&self) -> String {
        self.problems.iter().map(|problem| problem.render(&self.label())).collect()
    }
}

/// Each verdict that tells something new, with the later ones that fail only for causes already told.
pub fn merged_by_cause(verdicts: &[Verdict]) -> Vec<(&Verdict, Vec<&Verdict>)> {
    let mut merged: Vec<(&Verdict, Vec<&Verdict>)> = Vec::new();
    let mut told_at: HashMap<(Kind, &str), usize> = HashMap::new();
    for verdict in verdicts {
        let causes = verdict.causes().into_iter();
        let last_told = causes.map(|cause| *told_at.entry((cause.kind, &cause.key)).or_insert(merged.len())).max();
        match last_told.and_then(|at| merged.get_mut(at)) {
            Some((_, alike)) => alike.push(verdict),
            None => merged.push((verdict, Vec::new())),
        }
    }
    merged
}
