//! Lists a question's options, within the width.

use unicode_width::UnicodeWidthStr;

use dicecup_rules::dialogue::{Printed, Role, Sentence, WIDTH, wrapped};
use dicecup_rules::game::Rewording;

use super::wording;
use crate::games::own::effect::Choice;
use crate::games::own::names::with_names;

const OPTIONS_SHOWN: usize = 100;
/// So many numbers in a row, or more, are shown as a range.
const SHORTEST_RANGE: usize = 4;
const SEPARATOR: &str = " |";

/// An option's value, with its points.
pub fn with_points(option: &Choice, words: &Rewording) -> String {
    let value = option.value().typed();
    option
        .points
        .map_or_else(|| value.clone(), |points| wording::option_with_points(&value, signed(points)).text(words))
}

fn signed(points: i64) -> String {
    if points == 0 { points.to_string() } else { format!("{points:+}") }
}

pub fn print(options: &[Choice], names: &[String], out: &mut Printed) {
    let (shown, hidden) = options.split_at(options.len().min(OPTIONS_SHOWN));
    let more = (!hidden.is_empty()).then(|| wording::more_options(hidden.len()).text(out.words()));
    if let Some(range) = as_range(options) {
        print_in_lines([range.text(out.words())], out);
    } else if shown.iter().any(|option| option.label.is_some()) {
        print_with_labels(shown, more, names, out);
    } else {
        let words = out.words().clone();
        print_in_lines(shown.iter().map(|option| with_points(option, &words)).chain(more), out);
    }
}

fn as_range(options: &[Choice]) -> Option<Sentence> {
    let first = options.first()?.value().as_number().filter(|_| options.len() >= SHORTEST_RANGE)?;
    let last = options.last()?.value().as_number()?;
    let is_next = |(option, number): (&Choice, i64)| {
        option.value().as_number() == Some(number) && option.points.is_none() && option.label.is_none()
    };
    let is_range =
        last.checked_sub(first) == Some(options.len() as i64 - 1) && options.iter().zip(first..=last).all(is_next);
    is_range.then(|| wording::option_range(first, last))
}

/// As many to a line as fit, with no option broken.
fn print_in_lines(options: impl IntoIterator<Item = String>, out: &mut Printed) {
    let heading = wording::options().text(out.words());
    let mut column = heading.width();
    out.push(&heading);
    for (at, option) in options.into_iter().enumerate() {
        if at > 0 {
            out.mark(Role::Faint, SEPARATOR);
            column += SEPARATOR.len();
            if column + 1 + option.width() + SEPARATOR.len() > WIDTH {
                out.end_line();
                out.pad(heading.width());
                column = heading.width();
            }
        }
        out.push(" ");
        column += 1 + option.width();
        out.mark(Role::Choice, option);
    }
    out.end_line();
}

/// One to a line, in columns.
fn print_with_labels(options: &[Choice], more: Option<String>, names: &[String], out: &mut Printed) {
    let cells: Vec<(String, String)> =
        options.iter().map(|option| (option.value().typed(), option.points.map(signed).unwrap_or_default())).collect();
    let value_width = cells.iter().map(|(value, _)| value.width()).max().unwrap_or(0);
    let points_width =
        cells.iter().map(|(_, points)| points.len()).max().filter(|&width| width > 0).map_or(0, |width| width + 2);
    let indent = 2 + value_width + points_width + 2;
    let heading = wording::options().text(out.words());
    writeln!(out, "{heading}");
    for ((value, points), option) in cells.iter().zip(options) {
        out.pad(2);
        out.mark(Role::Choice, value);
        out.pad(value_width - value.width());
        write!(out, "{points:>points_width$}  ");
        let label = with_names(option.label.as_deref().unwrap_or_default(), names);
        for (at, line) in wrapped(&label, WIDTH.saturating_sub(indent).max(WIDTH / 4)).iter().enumerate() {
            out.pad(if at == 0 { 0 } else { indent });
            out.push(line);
            out.end_line();
        }
    }
    if let Some(more) = more {
        writeln!(out, "  {more}");
    }
}
