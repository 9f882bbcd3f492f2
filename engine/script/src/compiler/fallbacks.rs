//! The lines at which compiled code hands over to Rhai.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rhai::Position;

use crate::Source;

/// One such line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fallback {
    /// The script's name.
    pub script: String,
    /// From 1.
    pub line: usize,
    /// Why, as a sentence without its full stop.
    pub reason: String,
    /// How many calls Rhai has made again because of it.
    pub calls: u64,
}

/// Those of one run, which threads share.
#[derive(Debug, Default)]
pub struct Fallbacks(Mutex<BTreeMap<(String, usize, String), u64>>);

impl Fallbacks {
    pub(super) fn add(&self, source: &Source, position: Position, reason: &str, calls: u64) {
        let key = (source.name().to_owned(), position.line().unwrap_or(1), reason.to_owned());
        *self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default() += calls;
    }

    /// By script and line.
    pub fn all(&self) -> Vec<Fallback> {
        let all = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        all.into_iter().map(|((script, line, reason), calls)| Fallback { script, line, reason, calls }).collect()
    }
}
