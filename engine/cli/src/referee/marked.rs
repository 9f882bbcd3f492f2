//! One game's screen, with each pattern's matches marked.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use dicecup_programs::referee::{Mark, Record};
use dicecup_rules::text::{joined, printable};

use super::human::shown;
use crate::output::{BAD, GOOD};

/// Carets under the part of a match that is on its last line, and what it has read.
fn under(line: &str, line_start: usize, mark: &Mark) -> String {
    let [start, end] = [mark.span.start, mark.span.end].map(|at| at.saturating_sub(line_start).min(line.len()));
    let matched = line[start..end].trim();
    let indent = printable(&line[..end - line[start..end].trim_start().len()]).width();
    let holes =
        joined(mark.holes.iter().map(|(name, text)| format!("{name}={}", shown(&text.replace('\n', " ")))), ", ");
    let (carets, colon) = ("^".repeat(printable(matched).width().max(1)), if holes.is_empty() { "" } else { ": " });
    format!("  {:indent$}{GOOD}{carets}{GOOD:#} line {}{colon}{holes}\n", "", mark.line)
}

pub fn screen(record: &Record) -> String {
    let mut marks: Vec<&Mark> = record.marks.iter().collect();
    marks.sort_by_key(|mark| mark.span.end);
    let mut marks = marks.into_iter().peekable();
    let (mut text, mut start) = (String::new(), 0);
    for line in record.screen.split_terminator('\n') {
        let end = start + line.len();
        let _ = writeln!(text, "{}", format!("| {}", printable(line)).trim_end());
        while let Some(mark) = marks.next_if(|mark| mark.span.end <= end) {
            text += &under(line, start, mark);
        }
        for fault in record.faults.iter().filter(|fault| fault.end.is_some_and(|at| (start..=end).contains(&at))) {
            let _ =
                writeln!(text, "  {BAD}FAULT{BAD:#} {}. The rules: {}", fault.kind.words().0, shown(&fault.expected));
        }
        start = end + 1;
    }
    text + "\n"
}
