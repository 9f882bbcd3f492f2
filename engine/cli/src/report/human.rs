//! The report for people.

use std::fmt::Write;

use anstyle::AnsiColor;

use dicecup_rules::text::{counted, joined, printable_lines};
use dicecup_transcripts::check::{Status, Verdict, merged_by_cause};

use crate::output::{BAD, GOOD, ODD};

/// What did not simply pass. Of a program's failures with one cause, only the first is shown in full.
pub fn failures(verdicts: &[Verdict]) -> String {
    let mut report = String::new();
    let mut last_error = None;
    for (verdict, alike) in merged_by_cause(verdicts) {
        // A program that cannot be started would fill the screen with one message.
        let error =
            verdict.problems.first().filter(|problem| verdict.status == Status::Error && problem.line.is_none());
        let error = error.map(|problem| &problem.message);
        let is_repeated = error.is_some() && error == last_error;
        last_error = error;
        let _ = match verdict.status {
            Status::Error if is_repeated => writeln!(report, "{BAD}ERROR{BAD:#} {}: the same", verdict.label()),
            Status::Passed => Ok(()),
            Status::Updated => writeln!(report, "{ODD}updated{ODD:#} {}", verdict.label()),
            Status::Failed => {
                let alike =
                    alike.iter().map(|other| format!("{BAD}FAILED{BAD:#} {}: in the same way\n", other.label()));
                writeln!(report, "{BAD}FAILED{BAD:#} {}\n{}{}", verdict.label(), body(verdict), joined(alike, ""))
            }
            Status::Error => writeln!(report, "{BAD}ERROR{BAD:#} {}\n{}", verdict.label(), body(verdict)),
        };
    }
    report
}

pub fn report(verdicts: &[Verdict]) -> String {
    let mut report = failures(verdicts);
    let kinds = [(Status::Updated, "updated"), (Status::Failed, "failed"), (Status::Error, "could not be checked")];
    let others = kinds.map(|(status, words)| (status.count_in(verdicts), words));
    let style = if !verdicts.is_empty() && verdicts.iter().all(Verdict::is_ok) { GOOD } else { BAD };
    let _ = write!(
        report,
        "{style}{}: {} passed",
        counted(verdicts.len() as u64, "transcript"),
        Status::Passed.count_in(verdicts)
    );
    for (count, words) in others.into_iter().filter(|(count, _)| *count > 0) {
        let _ = write!(report, ", {count} {words}");
    }
    let _ = writeln!(report, "{style:#}");
    report
}

fn body(verdict: &Verdict) -> String {
    let mut body = String::new();
    for line in textwrap::wrap(&printable_lines(&verdict.description), 96).iter().filter(|line| !line.is_empty()) {
        let _ = writeln!(body, "  # {line}");
    }
    for line in verdict.explanation().lines() {
        let color =
            [("  - ", AnsiColor::Red), ("  + ", AnsiColor::Green)].into_iter().find(|(sign, _)| line.starts_with(sign));
        let style = color.map(|(_, color)| color.on_default()).unwrap_or_default();
        let _ = if line.is_empty() { writeln!(body) } else { writeln!(body, "  {style}{line}{style:#}") };
    }
    body
}
