//! A position as it was written, before any game has read it.

use std::fmt;
use std::ops::RangeInclusive;

use dicecup_rules::game::{Datum, PlayError};
use dicecup_rules::text::{joined, quoted};

/// A value, with each scalar as it was spelled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Given {
    /// A number, a word or a boolean.
    Scalar(String),
    /// A list.
    List(Vec<Given>),
    /// A map.
    Map(Vec<Entry>),
}

/// A key with its value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// The key.
    pub key: String,
    /// Its line in the file, from 1.
    pub line: usize,
    /// Its value.
    pub value: Given,
}

/// A whole position. No key stands twice.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct GivenPosition(pub Vec<Entry>);

/// Why a game cannot start from a position.
#[derive(Debug, thiserror::Error)]
pub enum PositionError {
    /// A value is out of range, or contradicts another.
    #[error("{message}")]
    Unsound {
        /// The key at fault, if it is one.
        key: Option<String>,
        /// The whole message.
        message: String,
    },
    /// The game's script failed on it.
    #[error(transparent)]
    Play(#[from] PlayError),
}

impl PositionError {
    /// `complaint` goes on from the key's name.
    pub fn at(key: &str, complaint: &str) -> Self {
        Self::Unsound { key: Some(key.to_owned()), message: format!("the position's {} {complaint}", quoted(key)) }
    }
}

impl Given {
    /// The scalar, if it is one.
    pub fn text(&self) -> Option<&str> {
        if let Self::Scalar(text) = self { Some(text.trim()) } else { None }
    }

    /// The whole number, if it is one in this range.
    pub fn number_in(&self, range: &RangeInclusive<i64>) -> Option<i64> {
        self.text()?.parse().ok().filter(|number| range.contains(number))
    }

    /// As plain data, in which a scalar is a number or a boolean if it can be.
    pub fn datum(&self) -> Option<Datum> {
        match self {
            Self::Scalar(text) => {
                let plain = text.trim().parse().map(Datum::Number).or_else(|_| text.trim().parse().map(Datum::Flag));
                Some(plain.unwrap_or_else(|_| Datum::Word(text.as_str().into())))
            }
            Self::List(items) => items.iter().map(Self::datum).collect::<Option<_>>().map(Datum::List),
            Self::Map(_) => None,
        }
    }

    /// As plain data of the same kind as `model`, if it can be that.
    pub fn datum_like(&self, model: &Datum) -> Option<Datum> {
        match (self, model) {
            (Self::Scalar(text), Datum::Word(_)) => Some(Datum::Word(text.as_str().into())),
            (Self::Scalar(text), Datum::Flag(_)) => text.trim().to_lowercase().parse().ok().map(Datum::Flag),
            _ => self.datum().filter(|datum| std::mem::discriminant(datum) == std::mem::discriminant(model)),
        }
    }

    /// In YAML's flow style, with each scalar as `write` gives it.
    pub fn spelled(&self, write: fn(&str) -> String) -> String {
        match self {
            Self::Scalar(text) => write(text),
            Self::List(items) => format!("[{}]", joined(items.iter().map(|item| item.spelled(write)), ", ")),
            Self::Map(entries) => {
                let entry = |entry: &Entry| format!("{}: {}", write(&entry.key), entry.value.spelled(write));
                format!("{{{}}}", joined(entries.iter().map(entry), ", "))
            }
        }
    }
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(str::to_owned))
    }
}

impl GivenPosition {
    /// The entry with this key.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.key == key)
    }

    /// How many it says are playing, with the key that says so.
    pub(super) fn seat_counts(&self) -> impl Iterator<Item = (&str, Option<usize>)> {
        self.0.iter().filter_map(|Entry { key, value, .. }| match (key.as_str(), value) {
            ("seats", _) => Some((key.as_str(), value.text().and_then(|text| text.parse().ok()))),
            ("scores" | "players", Given::List(items)) => Some((key.as_str(), Some(items.len()))),
            ("others", Given::List(items)) => Some((key.as_str(), Some(items.len() + 1))),
            _ => None,
        })
    }

    /// How many are playing, if it says so, and otherwise the fewest of `allowed` that have its seat.
    pub fn seats(&self, allowed: &RangeInclusive<usize>) -> usize {
        let seat: usize = self.entry("seat").and_then(|seat| seat.value.text()?.parse().ok()).unwrap_or(0);
        let fewest = seat.saturating_add(1).clamp(*allowed.start(), *allowed.end());
        self.seat_counts().find_map(|(_, count)| count).unwrap_or(fewest)
    }
}
