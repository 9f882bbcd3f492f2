//! What is kept of a graded class for its report.

use std::collections::BTreeMap;

use dicecup_programs::class::{Fault, Graded, Submission};
use dicecup_programs::process::is_compiler;
use dicecup_rules::text::{counted, quoted};
use dicecup_transcripts::check::{Kind, Points, Score, Verdict};

use crate::{CliError, output};

pub struct Row {
    pub score: Score,
    /// What each transcript has earned on its own.
    pub earned: Vec<Points>,
    is_tried: bool,
    missing_tool: Option<String>,
    /// Why the adapter does not fit it.
    misfit: Option<String>,
}

impl Row {
    pub fn of(graded: &Graded) -> Self {
        let earned = |verdict: &Verdict| match graded.refereed {
            Some((points, _)) => points,
            None => verdict.weight.points.unwrap_or(Points::ONE).if_earned(verdict.is_ok()),
        };
        let mut problems = graded.verdicts.iter().flat_map(|verdict| &verdict.problems);
        let misfit = problems.find(|problem| problem.causes.iter().any(|cause| cause.kind == Kind::NoVerdict));
        Self {
            score: graded.score(),
            earned: graded.verdicts.iter().map(earned).collect(),
            is_tried: graded.obstacle.is_none(),
            missing_tool: graded.missing_tool.clone(),
            misfit: misfit.map(|problem| problem.details.clone()),
        }
    }
}

/// Refuses a class of zeros that the teacher's machine or adapter has caused. A few students who need what the
/// rest do not, or who pretend to, cannot stop the grading.
///
/// `is_unattended` says that a student waits for the result, who must be told of a typing slip in a makefile.
pub fn check_for_slips(rows: &[Row], is_unattended: bool) -> Result<(), CliError> {
    let tried = rows.iter().filter(|row| row.is_tried).count();
    let mut lacking: BTreeMap<&str, usize> = BTreeMap::new();
    rows.iter().filter_map(|row| row.missing_tool.as_deref()).for_each(|tool| *lacking.entry(tool).or_default() += 1);
    lacking.retain(|tool, _| !is_unattended || is_compiler(tool));
    let is_widespread = lacking.values().sum::<usize>() > tried;
    let messages = lacking.iter().map(|(tool, &count)| {
        let cure =
            if tool.contains('/') { "is missing, or needs `--allow`" } else { "is not installed, or not on the PATH" };
        format!("{} {cure}, and {} cannot be built without it", quoted(tool), counted(count as u64, "submission"))
    });
    if is_widespread {
        return Err(CliError::Usage(messages.collect::<Vec<_>>().join("\n")));
    }
    messages.for_each(output::warning);
    match rows.iter().filter_map(|row| row.misfit.as_deref()).collect::<Vec<_>>()[..] {
        ref all @ [first, _, ..] if all.len() == tried => {
            Err(CliError::Usage(format!("the adapter fits no submission. With the first:\n{}", first.trim_end())))
        }
        _ => Ok(()),
    }
}

pub struct Class<'a> {
    /// The suite, as it fared on dicecup's own game.
    pub transcripts: Vec<&'a Verdict>,
    pub submissions: &'a [Submission],
    /// One for each submission.
    pub rows: Vec<Row>,
    pub faults: Vec<Fault>,
}

impl Class<'_> {
    /// A fault's summary. Bugs that look alike at first are told apart by a submission that has each.
    pub fn headline(&self, fault: &Fault) -> String {
        if self.faults.iter().filter(|other| other.summary == fault.summary).count() == 1 {
            return fault.summary.clone();
        }
        let example = self.submissions[fault.submissions[0]].name.as_str();
        format!("{}, as in {}", fault.summary, quoted(example))
    }
}
