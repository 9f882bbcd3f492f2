//! Shows how two texts differ, so that spaces, tabs and a missing newline can be seen.

use std::fmt::Write;

use similar::{ChangeTag, TextDiff};

use dicecup_rules::text::{printable, shortened};

const CONTEXT_LINES: usize = 3;
/// Lines compared from the first difference on. A fixed number keeps the diff quick and repeatable.
const LINES_COMPARED: usize = 400;
const LINES_SHOWN: usize = 40;
const CHARS_SHOWN: usize = 400;

/// What the marks in [`visible`] stand for.
pub const LEGEND: &str = "· is a space, → a tab, ↵ the end of a line";

/// A line with its white space made visible.
pub fn visible(line: &str) -> String {
    spelled_out(&shortened(line, CHARS_SHOWN).replace(' ', "·").replace('\t', "→").replace('\n', "↵"))
}

/// Like [`printable`], and also for characters that pass for a space, cannot be seen or reorder a line.
pub fn spelled_out(line: &str) -> String {
    let deceives = |c: char| {
        !c.is_ascii() && c.is_whitespace()
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    printable(line).chars().map(|c| if deceives(c) { c.escape_unicode().to_string() } else { c.to_string() }).collect()
}

/// The bytes as text, with those that are not UTF-8 as `\xff`.
pub fn decoded(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        let _ = write!(text, "{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    }
    text
}

/// The byte at which two texts first differ, on a character boundary of both.
pub fn first_difference(a: &str, b: &str) -> usize {
    a.floor_char_boundary(a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count())
}

/// The first differences as a unified diff, whose line numbers start after `lines_before`.
pub fn unified(old: &str, new: &str, lines_before: usize) -> String {
    let skipped = old[..first_difference(old, new)].matches('\n').count().saturating_sub(CONTEXT_LINES);
    let [old, new] =
        [old, new].map(|text| text.split_inclusive('\n').skip(skipped).take(LINES_COMPARED).collect::<Vec<_>>());
    let diff = TextDiff::from_slices(&old, &new);
    let mut shown = String::new();
    let mut room = LINES_SHOWN;
    for hunk in diff.grouped_ops(CONTEXT_LINES) {
        let first = hunk.first().map_or(0, |op| op.old_range().start);
        let _ = writeln!(shown, "@@ line {} @@", lines_before + skipped + first + 1);
        for change in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
            let line: &str = change.value();
            let text = match change.tag() {
                ChangeTag::Equal => format!("  {}", visible(line.trim_end()).replace('·', " ")),
                ChangeTag::Delete => format!("- {}", visible(line)),
                ChangeTag::Insert => format!("+ {}", visible(line)),
            };
            let _ = writeln!(shown, "{}", text.trim_end());
            room -= 1;
            if room == 0 {
                return shown + "(later lines are left out)\n";
            }
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_space_can_be_seen() {
        let diff = unified("a\nb\nc\nd\ne f\nend\n", "a\nb\nc\nd\ne\tf \nend", 3);
        assert_eq!(diff, "@@ line 5 @@\n  b\n  c\n  d\n- e·f↵\n- end↵\n+ e→f·↵\n+ end\n");
    }

    #[test]
    fn a_difference_inside_a_character_starts_at_that_character() {
        assert_eq!(first_difference("aé", "aè"), 1);
    }
}
