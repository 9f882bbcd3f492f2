//! The places in a script that have a probe.

use crate::Source;

/// What stands at a site.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SiteKind {
    /// A statement, or the last expression of a block.
    Statement,
    /// The condition of an `if`.
    If,
    /// One arm of a `switch`.
    Arm,
    /// A side of `&&` or `||` that is no comparison, or the condition of a loop.
    Condition,
    /// `==` or `!=`.
    Equality,
    /// `<`, `<=`, `>` or `>=`.
    Order,
}

/// What can happen at a site. Each has a slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// It ran.
    Ran,
    /// It was `true`.
    True,
    /// It was `false`.
    False,
    /// Of two whole numbers, the left was less.
    Less,
    /// They were equal.
    Equal,
    /// The left was greater.
    Greater,
}

impl SiteKind {
    /// In the order of their slots.
    pub fn outcomes(self) -> &'static [Outcome] {
        use Outcome::{Equal, False, Greater, Less, Ran, True};
        match self {
            Self::Statement | Self::Arm => &[Ran],
            Self::If | Self::Condition => &[True, False],
            Self::Equality | Self::Order => &[True, False, Less, Equal, Greater],
        }
    }

    /// Whether its outcomes are branches.
    pub fn is_branching(self) -> bool {
        matches!(self, Self::If | Self::Arm)
    }
}

/// One place.
#[derive(Debug, Clone)]
pub struct Site {
    /// What stands there.
    pub kind: SiteKind,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The slot of its first outcome.
    pub first_slot: u32,
}

impl Site {
    /// Its outcomes, each with its slot.
    pub fn slots(&self) -> impl Iterator<Item = (u32, Outcome)> {
        (self.first_slot..).zip(self.kind.outcomes().iter().copied())
    }

    /// Its code, as far as that is on its line. Rhai's tree knows only where a node begins, so this goes by brackets.
    pub fn code(&self, source: &Source) -> String {
        let line: Vec<char> = source.text().lines().nth(self.line - 1).unwrap_or_default().chars().collect();
        let (bare, anchor) = (without_strings(&line), (self.column - 1).min(line.len()));
        let (before, after): (&[&str], &[&str]) = match self.kind {
            SiteKind::Statement => (&[";", "=>", "|", "} "], &[";", ",", "//"]),
            SiteKind::Arm => (&[",", "} "], &[",", "//"]),
            SiteKind::If => (&["if "], &["{", "//"]),
            _ => (
                &["&&", "|", ";", ",", "if ", "while ", "until ", "return ", " = ", "=>", ": ", "} "],
                &["&&", "||", ";", ",", " {", "=>", "//"],
            ),
        };
        let (mut start, mut end, mut depth) = (anchor, anchor, 0);
        let step = |letter: u8| i32::from(b"([{".contains(&letter)) - i32::from(b")]}".contains(&letter));
        while start > 0 && !(depth == 0 && before.iter().any(|stop| bare[..start].ends_with(stop.as_bytes()))) {
            depth -= step(bare[start - 1]);
            if depth < 0 {
                break;
            }
            start -= 1;
        }
        depth = 0;
        while end < bare.len() && !(depth == 0 && after.iter().any(|stop| bare[end..].starts_with(stop.as_bytes()))) {
            depth += step(bare[end]);
            if depth < 0 && self.kind != SiteKind::If {
                break;
            }
            (end, depth) = (end + 1, depth.max(0));
        }
        let start = if self.kind == SiteKind::If {
            bare[..anchor].windows(3).rposition(|word| word == b"if ").map_or(start, |at| at + 3)
        } else {
            start
        };
        line[start..end].iter().collect::<String>().trim().to_owned()
    }
}

/// A byte for each character, with all that is in double quotes blanked out.
fn without_strings(line: &[char]) -> Vec<u8> {
    let (mut is_inside, mut is_escaped) = (false, false);
    let blank = |&letter: &char| {
        is_inside ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        if is_inside || !letter.is_ascii() { b'_' } else { letter as u8 }
    };
    line.iter().map(blank).collect()
}
