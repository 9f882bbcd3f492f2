//! Names the usual causes of a difference.

use super::difference::Difference;
use super::show;
use crate::process::{Stream, leading_code};
use crate::program::Match;
use crate::program::matching::{char_at, skip_blanks, straight};

/// What kind of difference it is, to follow its place in a message.
pub fn name(difference: &Difference) -> String {
    let Difference { stream, at, .. } = *difference;
    let (wanted, got) = (difference.wanted(), difference.got());
    if let Some(code) = leading_code(difference.got_rest()) {
        let code = show::quotation(code);
        return format!(
            "it printed the escape code {code}, as for colour; only `--match loose` and `--match expect` ignore those"
        );
    }
    if difference.went_to_other_stream() {
        let text = show::quotation(difference.wanted_text());
        let cure = if stream == Stream::Err { " (in C, use fprintf(stderr, …))" } else { "" };
        return format!("{text} went to {}, but belongs on {}{cure}", stream.other().name(), stream.name());
    }
    if let Some(cause) = (difference.mode == Match::Exact).then(|| cosmetic(difference)).flatten() {
        return cause.to_owned();
    }
    match (difference.wanted_rest(), difference.got_rest()) {
        ([], rest) => format!("the program printed {}, where no more is expected", show::first_line(rest)),
        (rest, []) => {
            format!("{} is missing", show::first_line(&rest[..difference.wanted_piece(at.wanted).end - at.wanted]))
        }
        ([b'\n', next @ ..], rest) if !next.is_empty() && !wanted[..at.wanted].ends_with(b"\n") => {
            format!(
                "expected a new line with {}, but this one goes on with {}",
                show::first_line(next),
                show::first_line(rest)
            )
        }
        _ => format!("expected {}, but it printed {}", show::words_at(wanted, at.wanted), show::words_at(got, at.got)),
    }
}

/// The cause, if the words around the difference are right.
pub fn cosmetic(difference: &Difference) -> Option<&'static str> {
    let (wanted, got, at) = (difference.wanted(), difference.got(), difference.at);
    if has_trailing_spaces(difference) {
        return Some("only trailing spaces differ");
    }
    let (next_word, loosely) = (skip_blanks(wanted, at.wanted), at.advanced(Match::Loose, wanted, got));
    let words_are_right = if next_word == wanted.len() {
        loosely.got == got.len()
    } else {
        loosely.wanted >= difference.wanted_piece(next_word).end
    };
    words_are_right.then(|| match (char_at(wanted, at.wanted), char_at(got, at.got)) {
        (_, Some('\r')) => "the line ends with \\r\\n, not with \\n alone",
        (Some('\n'), _) => "a newline is missing",
        (_, Some('\n')) => "there is a newline too many",
        (Some(a), Some(b)) if straight(a) == straight(b) => "a curly quote stands for a straight one, or the reverse",
        (Some(a), Some(b)) if !a.is_whitespace() && !b.is_whitespace() => "only the letter case differs",
        _ => "only the spacing differs",
    })
}

/// Whether one side has more spaces than the other at the end of a line or of a prompt.
fn has_trailing_spaces(difference: &Difference) -> bool {
    let spaces = |text: &[u8]| text.iter().take_while(|byte| b" \t".contains(byte)).count();
    let (wanted, got) = (difference.wanted_rest(), difference.got_rest());
    let (wanted_spaces, got_spaces) = (spaces(wanted), spaces(got));
    let ends_line = wanted.get(wanted_spaces) == Some(&b'\n') && got.get(got_spaces) == Some(&b'\n');
    let end = difference.at.wanted + wanted_spaces;
    let ends_prompt = difference.wanted()[..end].ends_with(b" ")
        && difference.model.cues.iter().any(|cue| cue.ends[difference.stream] == end)
        && (got_spaces == got.len() || got.get(got_spaces) == wanted.get(wanted_spaces));
    wanted_spaces != got_spaces && (ends_line || ends_prompt)
}
