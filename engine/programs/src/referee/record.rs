//! What one game came to.

use std::collections::BTreeMap;
use std::ops::Range;

use super::fairness::Thrown;
use super::fault::Fault;

/// The lines of a screen that a report shows.
const SCREEN_LINES: usize = 14;

/// A place on the screen where a pattern has matched.
#[derive(Debug, Clone)]
pub struct Mark {
    /// The place.
    pub span: Range<usize>,
    /// The pattern's line in the adapter.
    pub line: usize,
    /// Its holes, with their text.
    pub holes: Vec<(String, String)>,
}

/// How much was done.
#[derive(Debug, Clone, Default)]
pub struct Counts {
    /// Legal moves typed.
    pub moves: u64,
    /// Illegal moves and junk typed.
    pub probes: u64,
    /// Matches of each read, and then of each prompt.
    pub matches: Vec<u64>,
    /// Facts compared with the rules, by their hole.
    pub checks: BTreeMap<String, u64>,
}

impl Counts {
    /// Adds those of another game.
    pub fn add(&mut self, other: &Self) {
        (self.moves, self.probes) = (self.moves + other.moves, self.probes + other.probes);
        self.matches.resize(other.matches.len(), 0);
        self.matches.iter_mut().zip(&other.matches).for_each(|(sum, count)| *sum += count);
        other.checks.iter().for_each(|(hole, count)| *self.checks.entry(hole.clone()).or_default() += count);
    }
}

/// One game.
#[derive(Debug, Clone, Default)]
pub struct Record {
    /// Its number, from 1.
    pub number: u64,
    /// What was printed, with what was typed between « and ».
    pub screen: String,
    /// The matches, in the first game only.
    pub marks: Vec<Mark>,
    /// Its faults.
    pub faults: Vec<Fault>,
    /// Its faults if the program shows every throw, where only an unseen one lets the game go on.
    pub faults_if_all_is_shown: Option<Vec<Fault>>,
    /// Whether it was followed to its end.
    pub is_finished: bool,
    /// Why the adapter could not play it.
    pub obstacle: Option<String>,
    /// How much was done.
    pub counts: Counts,
    /// Its dice.
    pub throws: Vec<Thrown>,
    /// Whether it began in a later second than all before it ended.
    pub has_waited: bool,
}

impl Record {
    /// The lines that a report shows for something at this place.
    pub(super) fn screen_up_to(&self, end: usize) -> Vec<String> {
        self.lines_up_to(end, SCREEN_LINES).into_iter().map(str::to_owned).collect()
    }

    /// So many lines of the screen, up to the one that holds this place. Blank ones are left out.
    pub fn lines_up_to(&self, end: usize, count: usize) -> Vec<&str> {
        let end = self.screen[end..].find('\n').map_or(self.screen.len(), |rest| end + rest);
        let mut lines: Vec<&str> =
            self.screen[..end].lines().rev().filter(|line| !line.is_empty()).take(count).collect();
        lines.reverse();
        lines
    }
}
