//! Shows parts of a program's output, which may be huge, hostile or not text at all.

use std::fmt::Write;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use dicecup_rules::text::{quoted, shortened};
use dicecup_transcripts::check::diff::{decoded, spelled_out, visible};

use crate::process::without_colors;
use crate::program::matching::Cursor;

const CONTEXT_LINES: usize = 2;
const FOLLOWING_LINES: usize = 3;
const LAST_LINES: usize = 20;
/// Characters shown of a line, and how many of them may come before its first difference.
const WIDTH: usize = 88;
const BEFORE: usize = 56;
/// Characters shown at each end of a long line of output, whose end may name a file and a line.
const ENDS: usize = 100;
const WORDS_QUOTED: usize = 4;
/// Enough bytes for any of the lengths above.
const BYTES_READ: usize = 512;

/// The line that holds a byte, with its line end.
pub fn line_around(text: &[u8], at: usize) -> Range<usize> {
    let start = text[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    start..text[at..].iter().position(|&byte| byte == b'\n').map_or(text.len(), |end| at + end + 1)
}

fn head(bytes: &[u8], chars: usize) -> String {
    shortened(&decoded(&bytes[..bytes.len().min(BYTES_READ)]), chars).into_owned()
}

fn tail(bytes: &[u8], chars: usize) -> String {
    let text = decoded(&bytes[bytes.len().saturating_sub(BYTES_READ)..]);
    text.char_indices().nth_back(chars).map_or_else(|| text.clone(), |(start, _)| format!("…{}", &text[start..]))
}

/// The start of a line, safe to print.
pub fn plain(line: &[u8]) -> String {
    spelled_out(&head(line, WIDTH))
}

/// The start of a line, for a message.
pub fn quotation(line: &[u8]) -> String {
    quoted(&plain(line))
}

/// The first line that is not blank, for a message.
pub fn first_line(text: &[u8]) -> String {
    match text.trim_ascii_start() {
        [] => "white space".to_owned(),
        text => quotation(text[line_around(text, 0)].trim_ascii_end()),
    }
}

/// A few words for a message, from the one that holds this byte.
pub fn words_at(text: &[u8], at: usize) -> String {
    let line = line_around(text, at);
    if text[at..line.end].trim_ascii().is_empty() {
        return if at == line.start { "a blank line" } else { "the end of the line" }.to_owned();
    }
    let earlier = text[line.start..at].iter().rev().take(BEFORE).take_while(|byte| byte.is_ascii_graphic());
    let rest = text[at - earlier.count()..line.end].trim_ascii();
    let words = rest.split(|&byte| byte == b' ').filter(|word| !word.is_empty());
    quotation(&words.take(WORDS_QUOTED).collect::<Vec<_>>().join(&b' '))
}

/// The two lines that differ, below some that came before, with a caret under the program's first wrong character.
pub fn side_by_side(wanted: &[u8], got: &[u8], at: Cursor) -> String {
    let mut shown = String::new();
    let earlier = wanted[..line_around(wanted, at.wanted).start].split_inclusive(|&byte| byte == b'\n');
    for line in earlier.rev().take(CONTEXT_LINES).collect::<Vec<_>>().into_iter().rev() {
        let _ = writeln!(shown, "{}", format!("  {}", plain(line.trim_ascii_end())).trim_end());
    }
    let mut caret = 0;
    for (sign, text, at) in [('-', wanted, at.wanted), ('+', got, at.got)] {
        let line = line_around(text, at);
        let before = visible(&tail(&text[line.start..at], BEFORE));
        let room = WIDTH - before.chars().count().min(BEFORE);
        let after = if line.is_empty() { "(nothing)".to_owned() } else { visible(&head(&text[at..line.end], room)) };
        let _ = writeln!(shown, "{sign} {before}{after}");
        caret = before.width();
    }
    let _ = writeln!(shown, "  {:caret$}^", "");
    shown
}

/// The lines after the two that differ, unless they are alike.
pub fn following(wanted: &[u8], got: &[u8], at: Cursor) -> String {
    let [wanted, got] = [(wanted, at.wanted), (got, at.got)].map(|(text, at)| {
        text[line_around(text, at).end..]
            .split_inclusive(|&byte| byte == b'\n')
            .take(FOLLOWING_LINES)
            .collect::<Vec<_>>()
    });
    if wanted == got {
        return String::new();
    }
    let mut shown = "The lines after these:\n".to_owned();
    for (sign, lines) in [('-', wanted), ('+', got)] {
        for line in &lines {
            let _ = writeln!(shown, "{sign} {}", visible(&head(line, WIDTH)));
        }
        if lines.is_empty() {
            let _ = writeln!(shown, "{sign} (nothing)");
        }
    }
    shown
}

/// A line as a person would read it on a terminal, behind a bar.
pub fn output_line(line: &[u8]) -> String {
    let line = without_colors(line);
    let line = line.trim_ascii_end();
    let text = if line.len() <= BYTES_READ && decoded(line).chars().count() <= 2 * ENDS {
        decoded(line)
    } else {
        head(line, ENDS) + tail(line, ENDS).trim_start_matches('…')
    };
    format!("  | {}", spelled_out(&text.replace('\t', "    "))).trim_end().to_owned() + "\n"
}

/// The end of some output, under a heading.
pub fn last_lines(heading: &str, output: &[u8]) -> String {
    if output.is_empty() {
        return format!("{heading} nothing.\n");
    }
    let lines = output.split_inclusive(|&byte| byte == b'\n').rev().take(LAST_LINES + 1);
    let mut lines: Vec<String> = lines.map(output_line).collect();
    if let Some(earlier) = lines.get_mut(LAST_LINES) {
        "  (earlier lines are left out)\n".clone_into(earlier);
    }
    lines.iter().rev().fold(format!("{heading}:\n"), |shown, line| shown + line.as_str())
}
