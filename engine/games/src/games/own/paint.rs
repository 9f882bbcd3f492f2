//! `paint`. A painted text has a private-use character before it for each style, and one after it for each.

use super::names::seat_of;
use crate::sketch::{Colour, Line, Paint, Span};
use dicecup_rules::text::{did_you_mean, or_list, printable, quoted};

const FIRST_MARK: u32 = 0x10_FD00;
const END: char = '\u{10FDFF}';

const COLOURS: [(&str, Colour); 6] = [
    ("red", Colour::Red),
    ("green", Colour::Green),
    ("yellow", Colour::Yellow),
    ("blue", Colour::Blue),
    ("magenta", Colour::Magenta),
    ("cyan", Colour::Cyan),
];
const EFFECTS: [(&str, u8); 4] =
    [("bold", Paint::BOLD), ("faint", Paint::FAINT), ("reverse", Paint::REVERSE), ("underline", Paint::UNDERLINE)];

fn names() -> impl Iterator<Item = &'static str> {
    COLOURS.iter().map(|(name, _)| *name).chain(EFFECTS.iter().map(|(name, _)| *name))
}

/// The places among [`names`] of some styles with spaces between.
fn places(styles: &str) -> Result<Vec<usize>, String> {
    let place = |word: &str| {
        names().position(|name| name.eq_ignore_ascii_case(word)).ok_or_else(|| {
            let hint = Some(did_you_mean(word, names())).filter(|near| !near.is_empty());
            format!(
                "there is no colour or style {}{}",
                quoted(word),
                hint.unwrap_or_else(|| format!("; take {}", or_list(names())))
            )
        })
    };
    styles.split_whitespace().map(place).collect()
}

fn with_style(paint: Paint, place: usize) -> Paint {
    match COLOURS.get(place) {
        Some(&(_, colour)) => Paint { colour: Some(colour), ..paint },
        None => Paint { effects: paint.effects | EFFECTS[place - COLOURS.len()].1, ..paint },
    }
}

/// What some styles come to together.
pub fn paint_of(styles: &str) -> Result<Paint, String> {
    Ok(places(styles)?.into_iter().fold(Paint::default(), with_style))
}

/// The name of the colour that the board gives a seat.
pub fn colour_of_seat(seat: usize) -> &'static str {
    COLOURS.iter().find(|(_, colour)| *colour == Colour::of_seat(seat)).map_or("", |(name, _)| name)
}

/// A text in some styles.
pub fn painted(text: &str, styles: &str) -> Result<String, String> {
    let marks: Vec<char> =
        places(styles)?.into_iter().filter_map(|place| char::from_u32(FIRST_MARK + place as u32)).collect();
    Ok(marks.iter().copied().chain(text.chars()).chain(marks.iter().map(|_| END)).collect())
}

fn place_of(mark: char) -> Option<usize> {
    u32::from(mark)
        .checked_sub(FIRST_MARK)
        .map(|place| place as usize)
        .filter(|&place| place < COLOURS.len() + EFFECTS.len())
}

pub fn is_mark(character: char) -> bool {
    character == END || place_of(character).is_some()
}

/// A script's text in its styles, with the real names. Those are put in last, so that they are only ever text.
pub fn lines_of(text: &str, names: &[String]) -> Vec<Line> {
    let mut open = vec![Paint::default()];
    let line = |line: &str| {
        let mut spans: Line = Vec::new();
        for character in line.chars() {
            let paint = open.last().copied().unwrap_or_default();
            match (place_of(character), character) {
                (Some(place), _) => open.push(with_style(paint, place)),
                (_, END) => open.truncate(open.len().max(2) - 1),
                _ => {
                    if spans.last().is_none_or(|span| span.paint != paint) {
                        spans.push(Span { text: String::new(), paint });
                    }
                    let part = seat_of(character)
                        .and_then(|seat| names.get(seat))
                        .cloned()
                        .unwrap_or_else(|| character.into());
                    spans.last_mut().into_iter().for_each(|span| span.text += &printable(&part));
                }
            }
        }
        spans
    };
    text.trim_end().lines().map(line).collect()
}
