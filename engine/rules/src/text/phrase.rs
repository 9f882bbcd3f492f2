//! Lists, counts and sizes as they read in a sentence.

use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use crate::limits::MIB;

/// The items with `separator` between them.
pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (at, item) in items.into_iter().enumerate() {
        text.push_str(if at == 0 { "" } else { separator });
        // Writing to a `String` cannot fail.
        let _ = write!(text, "{item}");
    }
    text
}

/// `a, b and c`.
pub fn and_list(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// `a, b or c`.
pub fn or_list(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `1 point`, `1,200 points`: for nouns whose plural adds an s.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `2 players`, `1 to 3 players` or `2 or more players`.
pub fn player_counts(seats: &RangeInclusive<usize>) -> String {
    match (*seats.start(), *seats.end()) {
        (least, usize::MAX) => format!("{least} or more players"),
        (1, 1) => "1 player".to_owned(),
        (least, most) if least == most => format!("{least} players"),
        (least, most) => format!("{least} to {most} players"),
    }
}

/// `1st`, `12th`, `22nd`.
pub fn ordinal(place: usize) -> String {
    let suffix = match (place % 10, place / 10 % 10) {
        (1, 0 | 2..) => "st",
        (2, 0 | 2..) => "nd",
        (3, 0 | 2..) => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}

/// A name cut short, with `…`, if it is wider than so many columns.
pub fn fitted(name: &str, width: usize) -> String {
    let mut fitted = name.to_owned();
    let mut rest = name.chars();
    while fitted.width() > width && rest.next_back().is_some() {
        fitted = format!("{}…", rest.as_str());
    }
    fitted
}

/// A limit in bytes, in whole KiB or MiB.
pub fn size(bytes: usize) -> String {
    if bytes >= MIB { format!("{} MiB", bytes / MIB) } else { format!("{} KiB", bytes / 1024) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_read_well() {
        assert_eq!(and_list(["Ann"]), "Ann");
        assert_eq!(or_list([1, 2, 3]), "1, 2 or 3");
        assert_eq!([1, 12, 22, 103].map(ordinal), ["1st", "12th", "22nd", "103rd"]);
        assert_eq!(counted(1, "game"), "1 game");
        assert_eq!(counted(1_002_030, "game"), "1,002,030 games");
    }
}
