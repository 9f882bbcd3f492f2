//! The totals of what a game's steps have noted.

use std::collections::BTreeMap;
use std::sync::Arc;

use dicecup_rules::game::Note;

/// A run keeps the names that come first in the alphabet, so that the order of its games does not matter.
const MOST_NAMES: usize = 1000;

/// One name that was given to `note`.
#[derive(Debug, Clone, PartialEq)]
pub struct NoteSummary {
    /// The name.
    pub name: Arc<str>,
    /// The share of games that had it.
    pub rate: f64,
    /// The mean of its sum in a game, which is 0 in a game without it.
    pub mean: f64,
}

/// By name, the games that had it, and its sum.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Notes(BTreeMap<Arc<str>, (u64, i128)>);

impl Notes {
    fn count(&mut self, name: &Arc<str>, (games, sum): (u64, i128)) {
        let total = self.0.entry(Arc::clone(name)).or_default();
        *total = (total.0 + games, total.1 + sum);
        if self.0.len() > MOST_NAMES {
            self.0.pop_last();
        }
    }

    #[inline]
    pub fn add(&mut self, notes: &[Note]) {
        for (name, sum) in notes {
            self.count(name, (1, (*sum).into()));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, total)| self.count(name, *total));
    }

    pub fn summary(&self, games: u64) -> Vec<NoteSummary> {
        let of_name = |(name, &(had, sum)): (&Arc<str>, &(u64, i128))| NoteSummary {
            name: Arc::clone(name),
            rate: had as f64 / games as f64,
            mean: sum as f64 / games as f64,
        };
        self.0.iter().map(of_name).collect()
    }
}
