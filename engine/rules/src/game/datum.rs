//! Plain data, which can outlive a script's call and go to other threads.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::text::joined;

/// A whole number, a boolean, a word, or an array or map of these. Cheap to clone.
#[derive(Debug, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
// With a narrower tag, it is copied in odd pieces that the processor waits for.
#[repr(u64)]
pub enum Datum {
    /// A whole number.
    Number(i64),
    /// `true` or `false`.
    Flag(bool),
    /// A string.
    Word(Arc<str>),
    /// An array.
    List(Arc<[Datum]>),
    /// Values by name, in the order of the names. A view may hold one, and a game's field cannot.
    Map(Arc<[(Arc<str>, Datum)]>),
}

impl Datum {
    /// An array of whole numbers.
    pub fn numbers(numbers: impl IntoIterator<Item = impl Into<i64>>) -> Self {
        Self::List(numbers.into_iter().map(|number| Self::Number(number.into())).collect())
    }

    /// As a person reads and types it: an array has spaces between its items, and an empty one is `none`.
    pub fn typed(&self) -> String {
        match self {
            Self::Word(word) => word.to_string(),
            Self::List(items) if items.is_empty() => "none".to_owned(),
            Self::List(items) => joined(items.iter().map(Self::typed), " "),
            _ => self.to_string(),
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        const BLOCK: usize = 32;
        size_of::<Self>()
            + match self {
                Self::Word(word) => BLOCK + word.len(),
                Self::List(items) => BLOCK + items.iter().map(Self::bytes).sum::<usize>(),
                Self::Map(entries) => BLOCK + entries.iter().map(|(_, value)| BLOCK + value.bytes()).sum::<usize>(),
                Self::Number(_) | Self::Flag(_) => 0,
            }
    }

    /// The number, if it is one.
    #[inline]
    pub fn as_number(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    #[inline(never)]
    fn replace_with(&mut self, other: &Self) {
        drop(std::mem::replace(self, other.clone()));
    }

    #[inline(never)]
    fn is_same_as(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }

    #[inline(never)]
    fn hash_any<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(number) => number.hash(state),
            Self::Flag(flag) => flag.hash(state),
            Self::Word(word) => word.hash(state),
            Self::List(items) => items.hash(state),
            Self::Map(entries) => entries.hash(state),
        }
    }

    /// The items of an array, or else the value itself.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

// Simulating and solving spend much of their time in these three, and nearly all of it on numbers.
impl Clone for Datum {
    #[inline]
    fn clone(&self) -> Self {
        match self {
            Self::Number(number) => Self::Number(*number),
            Self::Flag(flag) => Self::Flag(*flag),
            Self::Word(word) => Self::Word(Arc::clone(word)),
            Self::List(items) => Self::List(Arc::clone(items)),
            Self::Map(entries) => Self::Map(Arc::clone(entries)),
        }
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        match (self, other) {
            (Self::Number(number), Self::Number(other)) => *number = *other,
            (this, _) => this.replace_with(other),
        }
    }
}

impl PartialEq for Datum {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        if let (Self::Number(a), Self::Number(b)) = (self, other) { a == b } else { self.is_same_as(other) }
    }
}

impl Hash for Datum {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        if let Self::Number(number) = self { number.hash(state) } else { self.hash_any(state) }
    }
}

/// As a script would write it.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Word(word) => write!(f, "\"{word}\""),
            Self::List(items) => write!(f, "[{}]", joined(items.iter(), ", ")),
            Self::Map(entries) => {
                write!(f, "#{{{}}}", joined(entries.iter().map(|(name, value)| format!("{name}: {value}")), ", "))
            }
        }
    }
}
