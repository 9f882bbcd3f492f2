//! Finds the codes with which a program steers a terminal: colours, cursor moves, titles and links.

use anstyle_parse::state::{State, state_change};

const ESCAPE: u8 = 0x1b;
/// A code that has not ended by then is taken for text, so that it cannot hide what follows.
const LONGEST_CODE: usize = 4096;
/// The last bytes of the codes that move the cursor or clear the screen.
const MOVES: &[u8] = b"ABCDEFGHJdf";

/// The whole code that these bytes begin with, if they do.
pub fn leading_code(bytes: &[u8]) -> Option<&[u8]> {
    let (mut state, opening) = match bytes {
        [ESCAPE, ..] => (State::Escape, 1),
        // U+009B, which stands for `ESC [`.
        [0xc2, 0x9b, ..] => (State::CsiEntry, 2),
        // Readline's marks around a code, the bell, and the shifts between character sets.
        [0x01 | 0x02 | 0x07 | 0x0e | 0x0f, ..] => return Some(&bytes[..1]),
        _ => return None,
    };
    for (at, &byte) in bytes.iter().enumerate().take(LONGEST_CODE).skip(opening) {
        // Giving up at the next code keeps a flood of unfinished ones linear.
        let starts_another = byte == ESCAPE && bytes.get(at + 1) != Some(&b'\\');
        if starts_another || byte == b'\n' || !byte.is_ascii() && state != State::OscString {
            return None;
        }
        match state_change(state, byte).0 {
            State::Ground => return Some(&bytes[..=at]),
            State::Anywhere => {}
            next => state = next,
        }
    }
    None
}

/// The text that a person would read. Each of `offsets`, which must be in order, is moved along with its byte.
pub fn without_codes<'o>(bytes: &[u8], offsets: impl IntoIterator<Item = &'o mut usize>) -> Vec<u8> {
    without(bytes, offsets, |_| true)
}

/// The text without the codes that only set a colour or a style.
pub fn without_colors(bytes: &[u8]) -> Vec<u8> {
    without(bytes, [], |code| matches!(code, [ESCAPE, b'[', .., b'm']))
}

fn without<'o>(bytes: &[u8], offsets: impl IntoIterator<Item = &'o mut usize>, drops: fn(&[u8]) -> bool) -> Vec<u8> {
    let mut offsets = offsets.into_iter().peekable();
    let mut text = Vec::with_capacity(bytes.len());
    let (mut at, mut has_moved) = (0, false);
    while at < bytes.len() {
        while let Some(offset) = offsets.next_if(|offset| **offset <= at) {
            *offset = text.len();
        }
        if let Some(code) = leading_code(&bytes[at..]).filter(|code| drops(code)) {
            has_moved |= matches!(code, [ESCAPE, b'[', .., last] if MOVES.contains(last));
            at += code.len();
            continue;
        }
        // Words in two places on the screen are still two words.
        if has_moved && bytes[at].is_ascii_alphanumeric() && text.last().is_some_and(u8::is_ascii_alphanumeric) {
            text.push(b' ');
        }
        text.push(bytes[at]);
        (at, has_moved) = (at + 1, false);
    }
    offsets.for_each(|offset| *offset = text.len());
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_code_goes_and_all_else_stays() {
        let cases: [(&[u8], &[u8]); 9] = [
            (b"\x1b[1;38:5:9mAnn\x1b(B\x1b[m\x0f\twins\r\n", b"Ann\twins\r\n"),
            (b"\x1b[01;31m\x1b[KAn\x1b[m\x1b[Kn\xff", b"Ann\xff"),
            ("\x1b]0;Zoë ✓\x07a\x1b]8;;file:x\x1b\\b".as_bytes(), b"ab"),
            (b"\x01\x1b[1m\x02a\xc2\x9b0m\x1bc\x1b[?25l", b"a"),
            (b"wins\x1b[H\x1b[2JRound\x1b[2J: 1", b"wins Round: 1"),
            (b"\x1b]0;never ended\nAnn wins\x07", b"\x1b]0;never ended\nAnn wins"),
            (b"a\x1b[1", b"a\x1b[1"),
            (b"\x1b]0;a\x1b[1mb", b"\x1b]0;ab"),
            ("\x1b[é".as_bytes(), "\x1b[é".as_bytes()),
        ];
        for (printed, read) in cases {
            assert_eq!(without_codes(printed, []).escape_ascii().to_string(), read.escape_ascii().to_string());
        }
    }

    #[test]
    fn offsets_follow_their_bytes() {
        let mut offsets = [0, 1, 3, 6, 10];
        assert_eq!(without_codes(b"a\x1b[1mb\x1b[0m", &mut offsets), b"ab");
        assert_eq!(offsets, [0, 1, 1, 2, 2]);
    }
}
