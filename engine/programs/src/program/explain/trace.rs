//! Picks what names the cause out of a stack trace or a sanitizer's report.

use super::show;
use crate::process::without_colors;

/// How far above its first frame a report may begin.
const LINES_ABOVE: usize = 6;
const FIRST_LINES: usize = 14;
const LAST_LINES: usize = 6;
const CAUSES_SHOWN: usize = 4;

/// A report of a crash, which runs to the end of stderr.
pub struct Trace {
    /// The byte of stderr at which it begins.
    pub start: usize,
    /// Its telling lines, under a heading.
    pub shown: String,
}

/// A line of a stack as Java, Node, Python or a sanitizer prints it, or a whole report of `-fsanitize=undefined`.
fn is_frame(line: &str) -> bool {
    let words = line.trim_start();
    let is_indented = words.len() < line.len();
    is_indented && ["at ", "File \"", "#0 "].iter().any(|start| words.starts_with(start))
        || line.contains(": runtime error: ")
}

/// Whether a line far down in a report still names a cause.
fn is_cause(line: &str) -> bool {
    ["Caused by: ", "SUMMARY: ", "freed by ", "allocated by "].iter().any(|start| line.starts_with(start))
}

impl Trace {
    /// Looks in what a program printed on stderr, past the lines that it shares with `wanted`.
    pub fn find(errors: &[u8], wanted: &[u8]) -> Option<Self> {
        let text = |line: &[u8]| String::from_utf8_lossy(&without_colors(line)).into_owned();
        let lines: Vec<&[u8]> = errors.split_inclusive(|&byte| byte == b'\n').collect();
        let pairs = lines.iter().zip(wanted.split_inclusive(|&byte| byte == b'\n'));
        let shared = pairs.take_while(|(got, wanted)| text(got).trim() == text(wanted).trim()).count();
        let frame = shared + lines[shared..].iter().position(|line| is_frame(&text(line)))?;
        let (before, report) = lines.split_at(frame.saturating_sub(LINES_ABOVE).max(shared));

        // A sanitizer ends with a map of memory and its legend.
        let report = report.iter().take_while(|line| !text(line).starts_with("Shadow bytes around"));
        let report: Vec<&[u8]> =
            report.copied().filter(|line| !text(line).trim_matches(['=', '\r', '\n']).is_empty()).collect();
        let causes: Vec<usize> = (FIRST_LINES..report.len()).filter(|&at| is_cause(&text(report[at]))).collect();
        let causes = &causes[causes.len().saturating_sub(CAUSES_SHOWN)..];
        let is_shown = |at: usize| {
            at < FIRST_LINES
                || at + LAST_LINES >= report.len()
                || causes.iter().any(|&cause| (cause..cause + 3).contains(&at))
        };
        let mut shown = "On stderr it printed:\n".to_owned();
        for (at, line) in report.iter().enumerate() {
            if is_shown(at) {
                shown.push_str(&show::output_line(line));
            } else if is_shown(at - 1) {
                shown.push_str("  (lines are left out)\n");
            }
        }
        Some(Self { start: before.iter().map(|line| line.len()).sum(), shown })
    }
}
