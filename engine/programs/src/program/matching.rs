//! The three ways to compare a program's output.

use dicecup_transcripts::transcript::{Expectation, Lined, Window};

use super::model::Model;
use super::options::Match;
use super::run::Tape;
use crate::process::{Stream, leading_code};

/// The character that starts at a byte, if a whole and valid one does.
pub fn char_at(text: &[u8], at: usize) -> Option<char> {
    text[at..text.len().min(at + 4)].utf8_chunks().next()?.valid().chars().next()
}

/// The first byte from `at` on that is neither white space nor part of an escape code.
pub fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    let space = |at| char_at(text, at).filter(|c| c.is_whitespace()).map(char::len_utf8);
    while let Some(bytes) = space(at).or_else(|| leading_code(&text[at..]).map(<[u8]>::len)) {
        at += bytes;
    }
    at
}

/// A curly quote as a straight one; anything else as it is.
pub fn straight(c: char) -> char {
    match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        other => other,
    }
}

/// How far a stream has matched the model's. It can go on when more has arrived.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cursor {
    /// The byte reached in the model's text.
    pub wanted: usize,
    /// The byte reached in the program's.
    pub got: usize,
}

impl Cursor {
    /// Goes on to the first difference, or to the end of either text.
    #[must_use]
    pub fn advanced(mut self, mode: Match, wanted: &[u8], got: &[u8]) -> Self {
        let loose = mode == Match::Loose;
        loop {
            if loose {
                self = Self { wanted: skip_blanks(wanted, self.wanted), got: skip_blanks(got, self.got) };
            }
            match (char_at(wanted, self.wanted), char_at(got, self.got)) {
                (Some(a), Some(b)) if a == b || loose && straight(a).to_lowercase().eq(straight(b).to_lowercase()) => {
                    self = Self { wanted: self.wanted + a.len_utf8(), got: self.got + b.len_utf8() };
                }
                _ => return self,
            }
        }
    }

    /// Whether the program has printed something here that the model has not. What follows the
    /// last prompt of an unfinished dialogue is not judged.
    pub fn is_astray(self, stream: Stream, model: &Model, tape: &Tape) -> bool {
        let is_past_the_end = self.wanted == model.output[stream].len() && !model.finished;
        self.got < tape.output[stream].len() && !(is_past_the_end && (stream == Stream::Out || tape.flushed))
    }
}

/// The first of some steps that does not hold, and the text at fault.
///
/// `printed` is their window on each stream, and `plain` the same without escape codes. The order
/// in which a program wrote to its two streams cannot be seen, so it is kept only within each.
pub fn first_breach<'m>(
    steps: &[&'m Lined<Expectation>],
    printed: [&[u8]; 2],
    plain: [&[u8]; 2],
) -> Option<(&'m Lined<Expectation>, &'m str)> {
    if steps.is_empty() {
        return None;
    }
    let sought: Vec<&str> = steps.iter().flat_map(|step| step.value.lines()).collect();
    let texts = [printed, plain].map(|streams| streams.map(String::from_utf8_lossy));
    let [mut printed, mut plain] =
        texts.each_ref().map(|streams| streams.each_ref().map(|text| Window::new(text, &sought)));
    steps.iter().find_map(|&step| {
        let windows = if spells_a_code(&step.value.text) { &mut printed } else { &mut plain };
        Some((step, step.value.breach(windows)?))
    })
}

/// A step that has escape codes of its own is about them.
fn spells_a_code(text: &str) -> bool {
    text.contains(|c: char| c.is_control() && !c.is_whitespace())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reach(mode: Match, wanted: &str, got: &[u8]) -> (usize, usize) {
        let cursor = Cursor::default().advanced(mode, wanted.as_bytes(), got);
        (cursor.wanted, cursor.got)
    }

    #[test]
    fn exact_stops_at_the_first_character_that_differs() {
        assert_eq!(reach(Match::Exact, "aé b", "aè b".as_bytes()), (1, 1));
        assert_eq!(reach(Match::Exact, "a\u{fffd}", b"a\xff"), (1, 1));
        assert_eq!(reach(Match::Exact, "a b", b"a  b"), (2, 2));
    }

    #[test]
    fn loose_passes_over_case_white_space_and_curls() {
        let got = "ZOË\u{a0}’R’\r\n:";
        assert_eq!(reach(Match::Loose, "Zoë 'r': ", got.as_bytes()), (10, got.len()));
        assert_eq!(reach(Match::Loose, "a.", b"a!"), (1, 1));
    }

    #[test]
    fn a_character_may_arrive_in_two_parts() {
        let text = "aé".as_bytes();
        let half = Cursor::default().advanced(Match::Exact, text, &text[..2]);
        assert_eq!(half.advanced(Match::Exact, text, text), Cursor { wanted: 3, got: 3 });
    }
}
