//! Splits a pattern or an answer into text and holes.

use dicecup_rules::text::{and_list, holes, nearest, quoted};

/// One part of a pattern or an answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Piece {
    /// Text that stands for itself.
    Text(String),
    /// The name between two braces.
    Hole(String),
}

/// Text that stands together is one piece.
pub fn pieces(template: &str) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    for piece in holes::pieces(template) {
        let text = match piece {
            holes::Piece::Text(text) => text,
            holes::Piece::LoneClosing => "}",
            holes::Piece::Hole(name) => {
                pieces.push(Piece::Hole(name.to_owned()));
                continue;
            }
            holes::Piece::Unclosed => {
                return Err(format!("a `{{` in {} is not closed; write `{{{{` for a brace", quoted(template)));
            }
        };
        match pieces.last_mut() {
            Some(Piece::Text(before)) => before.push_str(text),
            _ => pieces.push(Piece::Text(text.to_owned())),
        }
    }
    Ok(pieces)
}

/// The complaint about a hole that is not among these.
pub fn unknown_hole(name: &str, known: &[&str]) -> String {
    let hint = match nearest(name, known.iter().copied()) {
        Some(near) => format!("did you mean `{{{near}}}`?"),
        None if known.is_empty() => "this answer takes none; write `{{` for a brace".to_owned(),
        None => format!("the holes here are {}", and_list(known.iter().map(|hole| format!("{{{hole}}}")))),
    };
    format!("unknown hole {}; {hint}", quoted(&format!("{{{name}}}")))
}
