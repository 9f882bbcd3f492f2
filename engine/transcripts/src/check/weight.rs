//! What a transcript counts for in a grade.

use std::fmt;
use std::iter::Sum;

use serde::{Serialize, Serializer};

use dicecup_rules::text::joined;

use crate::transcript::Transcript;

const PARTS: u64 = 1_000_000;

/// Points, in millionths so that 0.1 and 0.2 make 0.3.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

impl Points {
    /// What a transcript is worth unless it says otherwise.
    pub const ONE: Self = Self(PARTS);

    /// So many parts of one point, rounded down so that only all of them make it.
    pub fn share(parts: u64, whole: u64) -> Self {
        Self(PARTS * parts / whole)
    }

    /// As a number to compute with.
    pub fn value(self) -> f64 {
        self.0 as f64 / PARTS as f64
    }

    /// These if they were earned, or else none.
    #[must_use]
    pub fn if_earned(self, is_earned: bool) -> Self {
        if is_earned { self } else { Self::default() }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.fold(0, |sum, points| sum.saturating_add(points.0)))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(PARTS) {
            serializer.serialize_u64(self.0 / PARTS)
        } else {
            serializer.serialize_f64(self.value())
        }
    }
}

/// A transcript's `points` and `group`.
#[derive(Debug, Clone, Default)]
pub struct Weight {
    /// `points`, if it has the key.
    pub points: Option<Points>,
    /// `group` with plain single spaces, unless that is blank.
    pub group: Option<String>,
}

impl Weight {
    /// As a transcript gives it.
    pub fn of(transcript: &Transcript) -> Self {
        let group = transcript.group.as_ref().map(|group| joined(group.value.split_whitespace(), " "));
        Self {
            points: transcript.points.as_ref().map(|points| Points((points.value * PARTS as f64).round() as u64)),
            group: group.filter(|name| !name.is_empty()),
        }
    }
}
