//! Splits a template into text and `{holes}`. `{{` and `}}` are braces.

/// One part of a template.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    /// Text that stands for itself.
    Text(&'a str),
    /// The name between two braces, without spaces around it.
    Hole(&'a str),
    /// A `{` that is not closed.
    Unclosed,
    /// A `}` that closes nothing and is not doubled.
    LoneClosing,
}

/// The parts of a template, in order.
pub fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, length) = match rest.bytes().position(|byte| matches!(byte, b'{' | b'}')) {
            None if rest.is_empty() => return None,
            None => (Piece::Text(rest), rest.len()),
            Some(0) if rest.starts_with("{{") || rest.starts_with("}}") => (Piece::Text(&rest[..1]), 2),
            Some(0) => match rest.find('}') {
                Some(0) => (Piece::LoneClosing, 1),
                Some(end) => (Piece::Hole(rest[1..end].trim()), end + 1),
                None => (Piece::Unclosed, rest.len()),
            },
            Some(brace) => (Piece::Text(&rest[..brace]), brace),
        };
        rest = &rest[length..];
        Some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::Piece::{Hole, LoneClosing, Text, Unclosed};
    use super::*;

    #[test]
    fn braces_are_holes_unless_they_are_doubled_or_alone() {
        let all = [Text("a"), Hole("b"), Text("{"), Text("c"), Text("}"), LoneClosing, Unclosed];
        assert_eq!(pieces("a{ b }{{c}}}{d").collect::<Vec<_>>(), all);
    }
}
