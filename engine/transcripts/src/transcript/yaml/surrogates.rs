//! Lets the parser read a character that is written as two `\u` escapes, as JSON writes an emoji.

use std::borrow::Cow;
use std::fmt::Write;

use super::events::{Events, Kind};

const ESCAPE_BYTES: usize = r"\uD83C".len();

/// The half of a character that a text begins with, as an escape.
fn leading_half(text: &str) -> Option<u16> {
    let unit = u16::from_str_radix(text.strip_prefix(r"\u")?.get(..4)?, 16).ok()?;
    (0xd800..0xe000).contains(&unit).then_some(unit)
}

/// The text with every such half changed to an escape that the parser takes. Nothing moves.
pub fn masked(text: &str) -> Cow<'_, str> {
    let mut masked = Cow::Borrowed(text);
    for (at, _) in text.match_indices(r"\u").filter(|(at, _)| leading_half(&text[*at..]).is_some()) {
        // From U+Dxxx to U+Axxx.
        masked.to_mut().replace_range(at + 2..at + 3, "A");
    }
    masked
}

/// The text with each pair in double quotes as one `\U` escape, or else the byte at which a half stands alone.
/// `masked` must be valid YAML within the limits.
pub fn joined(text: &str, masked: &str) -> Result<String, usize> {
    let mut joined = String::with_capacity(text.len());
    let mut done = 0;
    let mut events = Events::new(masked);
    while let Some(event) = events.read().filter(|event| !matches!(event.kind, Kind::StreamEnd)) {
        let mut at = event.span.start;
        while let Some(found) =
            text.get(at..event.span.end).filter(|_| event.has_escapes).and_then(|rest| rest.find('\\'))
        {
            at += found;
            let Some(first) = leading_half(&text[at..]) else {
                at = text.ceil_char_boundary(at + 2);
                continue;
            };
            let halves = [first].into_iter().chain(leading_half(&text[at + ESCAPE_BYTES..]));
            let whole = char::decode_utf16(halves).next().and_then(Result::ok).ok_or(at)?;
            let _ = write!(joined, r"{}\U{:08X}", &text[done..at], u32::from(whole));
            at += 2 * ESCAPE_BYTES;
            done = at;
        }
    }
    Ok(joined + &text[done..])
}
