//! Judges whether throws that were not shown explain the turns that ended without one.

use std::collections::{BTreeMap, BTreeSet};

use dicecup_rules::text::{counted, grouped};

use super::odds::{self, Excess};
use super::thrown::{Ending, Shown, Thrown};
use crate::referee::fault::{Fault, FaultKind};

/// The most values of one number that are told apart.
const MOST_VALUES: usize = 1000;

/// The ends of turns in all games.
#[derive(Debug, Default)]
pub struct Unseen {
    /// How many throws were left out.
    pub throws: u64,
    /// The ways in which those ended a turn, and in which throws that were shown did.
    endings: [BTreeSet<Ending>; 2],
    /// The throws that might have gone unseen, by each number of their situation and its value.
    excess: BTreeMap<String, BTreeMap<i64, Excess>>,
    /// Whether they have led some game to its end.
    has_explained_game: bool,
}

impl Unseen {
    /// Adds the throws of a game, which may have been followed to its end.
    pub fn add(&mut self, throws: &[Thrown], is_finished: bool) {
        // Guesses, and whole rounds that go unseen, could explain almost anything. So they are no sign of a habit.
        let mut runs = throws.split(|thrown| thrown.shown != Shown::Nothing).filter(|run| !run.is_empty());
        self.has_explained_game |= is_finished && runs.any(|run| matches!(run, [only] if !only.is_guess));
        for thrown in throws {
            let is_unseen = thrown.shown == Shown::Nothing;
            self.throws += u64::from(is_unseen);
            self.endings[usize::from(!is_unseen)].extend(thrown.ending);
            let Some(chance) = thrown.unseen_chance.filter(|&chance| chance > 0.0) else { continue };
            for (name, value) in &thrown.situation {
                let by_value = self.excess.entry(name.clone()).or_default();
                if by_value.len() < MOST_VALUES || by_value.contains_key(value) {
                    by_value.entry(*value).or_default().add(chance, is_unseen);
                }
            }
        }
    }

    /// Whether the program leaves out throws of a sort that it never shows.
    pub fn is_habit(&self) -> bool {
        self.has_explained_game && self.endings[0].is_disjoint(&self.endings[1])
    }

    /// The throws at which a number was at most, or at least, some value. A wrong rule for the end is of that form.
    fn ranges(&self) -> Vec<(String, Excess)> {
        let mut ranges = Vec::new();
        for (name, by_value) in &self.excess {
            let (up, down) = (by_value.iter().collect::<Vec<_>>(), by_value.iter().rev().collect());
            for (bound, values) in [("most", up), ("least", down)] {
                let mut sum = Excess::default();
                for (value, excess) in values {
                    sum.add_all(excess);
                    ranges.push((format!("with {name} at {bound} {value}"), sum.clone()));
                }
            }
        }
        ranges
    }

    /// If turns end that way more often than fair dice allow, about how many too many, and the fault.
    pub fn too_many(&self) -> Option<(u64, Fault)> {
        let ranges = self.ranges();
        let (range, excess) = ranges.iter().max_by(|a, b| a.1.odds().total_cmp(&b.1.odds()))?;
        (self.is_habit() && excess.odds() > (odds::FAULT * ranges.len() as f64).ln()).then(|| {
            let (turns, fair) = (counted(excess.events, "turn"), excess.expected.round() as u64);
            let expected = format!(
                "fair dice would end about {} of the {} that got there",
                grouped(fair),
                grouped(excess.occasions)
            );
            let fault = Fault::new(FaultKind::EndedEarly, expected);
            (excess.events.saturating_sub(fair), fault.printed(format!("{turns} ended with no throw shown, {range}")))
        })
    }
}
