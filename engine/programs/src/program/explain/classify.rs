//! Sorts a difference by its likely cause, so that the many failures of one bug can be told as one.

use std::hash::{DefaultHasher, Hash, Hasher};

use dicecup_rules::text::joined;
use dicecup_transcripts::check::{Cause, Kind, Sign};

use super::difference::Difference;
use super::{cause, show};
use crate::process::{Stream, leading_code};
use crate::program::Match;
use crate::program::vocabulary::{LINE_END, Vocabulary, shape, shapes};

/// Words by which one missing or extra line is told from another.
const WORDS_OF_A_LINE: usize = 3;
/// Words by which two wrong games are told apart.
const WORDS_OF_A_SIGN: usize = 64;

pub fn cause_of(difference: &Difference, vocabulary: &Vocabulary) -> Cause {
    let (name, stream) = (cause::name(difference), difference.stream.name());
    if leading_code(difference.got_rest()).is_some() {
        return Cause::new(Kind::Layout, "escape code", name);
    }
    if difference.went_to_other_stream() {
        return Cause::new(Kind::WrongStream, stream, name);
    }
    if let Some(slip) = (difference.mode == Match::Exact).then(|| cause::cosmetic(difference)).flatten() {
        return Cause::new(Kind::Layout, slip, name);
    }
    let (kind, key) = whole_line(difference).unwrap_or_else(|| one_word(difference, vocabulary));
    let mut cause = Cause::new(kind, format!("{stream} {key}"), format!("on {stream}, {name}"));
    if kind == Kind::WrongPlay {
        cause.summary = format!("the game goes another way: {name}");
        cause.sign = sign(difference);
    }
    cause
}

/// Where the game left its course and how it went on, whatever the layout.
fn sign(difference: &Difference) -> Sign {
    let mut hasher = DefaultHasher::new();
    for word in
        difference.got_rest().split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).take(WORDS_OF_A_SIGN)
    {
        word.to_ascii_lowercase().hash(&mut hasher);
    }
    Sign { place: difference.wanted()[..difference.at.wanted].trim_ascii_end().len(), words: Some(hasher.finish()) }
}

/// A line that is missing, or one too many.
fn whole_line(difference: &Difference) -> Option<(Kind, String)> {
    let [wanted, got] = [(difference.wanted(), difference.at.wanted), (difference.got(), difference.at.got)]
        .map(|(text, at)| (&text[show::line_around(text, at).start..], &text[show::line_around(text, at).end..]));
    let line = |text: &[u8]| joined(shapes(&text[show::line_around(text, 0)]), " ");
    let opening = |text: &[u8]| joined(shapes(text).take(WORDS_OF_A_LINE), " ");
    // On stdout the lines of a game are too alike for this.
    let is_resumed = |next: &[u8], here: &[u8]| difference.stream == Stream::Err && line(next) == line(here);
    match (difference.wanted_rest(), difference.got_rest()) {
        ([], rest) => Some((Kind::ExtraText, opening(rest))),
        (rest, []) => Some((Kind::MissingText, opening(rest))),
        _ if is_resumed(wanted.1, got.0) => Some((Kind::MissingText, opening(wanted.0))),
        _ if is_resumed(got.1, wanted.0) => Some((Kind::ExtraText, opening(got.0))),
        _ => None,
    }
}

/// A word that the game may print at such a place is a wrong move. Any other is a wrong spelling.
fn one_word(difference: &Difference, vocabulary: &Vocabulary) -> (Kind, String) {
    let Difference { stream, at, .. } = *difference;
    let (wanted, got) = (difference.wanted(), difference.got());
    let is_in_word = |text: &[u8], at: usize| text.get(at).is_some_and(|byte| !byte.is_ascii_whitespace());
    let is_inside = is_in_word(wanted, at.wanted) || is_in_word(got, at.got);
    let ((_, wanted_word), (before, word)) = (words_at(wanted, at.wanted, is_inside), words_at(got, at.got, is_inside));
    let may_stand_here = vocabulary.has_pair(&before, &word)
        || vocabulary.has_pair(LINE_END, &word) && vocabulary.share_a_follower(&word, &wanted_word);
    if stream == Stream::Out && may_stand_here {
        (Kind::WrongPlay, String::new())
    } else if vocabulary.has(&word) {
        (Kind::WrongText, format!("lacks {wanted_word}"))
    } else {
        (Kind::WrongText, format!("has {word}"))
    }
}

/// The shapes of the word before and of the word at a byte. Unless `is_inside`, a word that ends there is past.
fn words_at(text: &[u8], at: usize, is_inside: bool) -> (String, String) {
    let line = show::line_around(text, at);
    let earlier = text[line.start..at].iter().rev().take_while(|byte| is_inside && !byte.is_ascii_whitespace());
    let start = at - earlier.count();
    let word = text[start..line.end].split(u8::is_ascii_whitespace).find(|word| !word.is_empty()).map(shape);
    let before = shapes(&text[line.start..start]).next_back();
    (before.unwrap_or_else(|| LINE_END.to_owned()), word.unwrap_or_else(|| LINE_END.to_owned()))
}
