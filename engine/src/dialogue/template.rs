//! A message's text, with each hole as `{name}`. `{{` and `}}` are braces.

/// One part of a template.
pub enum Piece<'a> {
    Text(&'a str),
    Hole(&'a str),
    /// A brace that neither belongs to a hole nor is doubled.
    Stray(&'a str),
}

pub fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, length) = match rest.bytes().position(|byte| matches!(byte, b'{' | b'}')) {
            None if rest.is_empty() => return None,
            None => (Piece::Text(rest), rest.len()),
            Some(0) if rest.starts_with("{{") || rest.starts_with("}}") => (Piece::Text(&rest[..1]), 2),
            Some(0) => match rest.bytes().position(|byte| byte == b'}') {
                Some(end @ 1..) => (Piece::Hole(&rest[1..end]), end + 1),
                _ => (Piece::Stray(&rest[..1]), 1),
            },
            Some(brace) => (Piece::Text(&rest[..brace]), brace),
        };
        rest = &rest[length..];
        Some(piece)
    })
}
