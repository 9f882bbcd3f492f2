//! A class's report for people.

use std::fmt::Write;

use dicecup_programs::class::Fault;
use dicecup_rules::text::{counted, joined, printable, shortened};
use dicecup_transcripts::check::Points;
use dicecup_transcripts::check::diff::spelled_out;

use super::class::Class;
use crate::layout;

const TRANSCRIPTS_NAMED: usize = 2;
const DESCRIPTION_CHARS: usize = 160;

pub fn report(class: &Class) -> String {
    let mut faults_of: Vec<Vec<usize>> = vec![Vec::new(); class.rows.len()];
    for (number, fault) in (1..).zip(&class.faults) {
        fault.submissions.iter().for_each(|&at| faults_of[at].push(number));
    }
    let rows = class.submissions.iter().zip(&class.rows).zip(faults_of).map(|((submission, row), faults)| {
        let points = format!("{} of {}", row.score.points, row.score.max_points);
        vec![spelled_out(&submission.name), points, joined(faults.iter().map(|number| format!("#{number}")), " ")]
    });
    let mut report = layout::table(&["Submission", "Points", "Faults"], &[0, 2], rows);
    for (number, fault) in (1..).zip(&class.faults) {
        let count = counted(fault.submissions.len() as u64, "submission");
        let _ = write!(report, "\n#{number} in {count}: {}\n{}", class.headline(fault), where_it_shows(fault, class));
    }
    let full = class.rows.iter().filter(|row| row.score.points == row.score.max_points).count();
    let mean = class.rows.iter().map(|row| row.score.points).sum::<Points>().value() / class.rows.len() as f64;
    let count = counted(class.rows.len() as u64, "submission");
    let _ = writeln!(report, "\n{count}: {full} with full points, and a mean of {mean:.2}");
    report
}

fn where_it_shows(fault: &Fault, class: &Class) -> String {
    let mut shown = String::new();
    for transcript in fault.transcripts.iter().take(TRANSCRIPTS_NAMED).map(|&at| class.transcripts[at]) {
        let description = shortened(transcript.description.lines().next().unwrap_or_default(), DESCRIPTION_CHARS);
        let separator = if description.is_empty() { "" } else { ": " };
        let _ = writeln!(shown, "    {}{separator}{}", transcript.label(), printable(&description));
    }
    if let more @ 1.. = fault.transcripts.len().saturating_sub(TRANSCRIPTS_NAMED) {
        let _ = writeln!(shown, "    and {}", counted(more as u64, "more transcript"));
    }
    shown
}
