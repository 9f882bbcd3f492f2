//! The heading that opens a turn.

use unicode_width::UnicodeWidthStr;

use super::{Printed, Role, Sentence};

/// The column that a heading's rule runs to.
const RULE_WIDTH: usize = 61;

/// Prints an empty line, and the title with a rule after it.
pub fn print_heading(title: &Sentence, out: &mut Printed) {
    out.mark_line(Role::Beat, "");
    out.say(Some(&Role::Heading), title);
    if let Some(room @ 4..) = RULE_WIDTH.checked_sub(title.text(out.words()).width()) {
        out.push(" ");
        out.mark(Role::Faint, "=".repeat(room - 1));
    }
    out.end_line();
}
