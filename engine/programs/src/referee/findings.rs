//! The faults of many games, by their kinds.

use std::collections::{BTreeMap, BTreeSet};

use super::fault::{Fault, FaultKind};
use super::record::Record;

/// Half of the games have no probe, so faults in so many games, all of them after one, are no accident.
const TELLING_GAMES: u64 = 8;
/// The most examples that are kept of one kind, which allows one for each category of a card.
const MOST_EXAMPLES: usize = 32;

/// Each kind of fault.
pub type Tallies = BTreeMap<FaultKind, FaultTally>;

/// A fault in the game that came to it soonest.
#[derive(Debug, Clone)]
pub struct Example {
    /// The fault.
    pub fault: Fault,
    /// That game's number, unless the fault is one of all games together.
    pub game: Option<u64>,
    /// The last lines of its screen.
    pub screen: Vec<String>,
}

/// One kind of fault, in all games.
#[derive(Debug)]
pub struct FaultTally {
    /// The games that had it.
    pub count: u64,
    /// The moves that led to it, each with its count of games.
    pub after: BTreeMap<String, u64>,
    /// The shortest first. Each move that scores wrongly has its own, and other kinds have one.
    pub examples: Vec<Example>,
}

impl FaultTally {
    /// A fault of all games together.
    pub(super) fn of_all(fault: Fault) -> Self {
        Self { count: 1, after: BTreeMap::new(), examples: vec![Example { fault, game: None, screen: Vec::new() }] }
    }

    /// A fault of one game. `is_new` says that the game has had none of its kind before.
    fn of(fault: Fault, record: &Record, is_new: bool) -> Self {
        let after = fault.after.iter().map(|after| (after.clone(), 1)).collect();
        let screen = record.screen_up_to(fault.end.unwrap_or_default());
        Self { count: is_new.into(), after, examples: vec![Example { fault, game: Some(record.number), screen }] }
    }

    fn add_to(mut self, tallies: &mut Tallies, kind: FaultKind) {
        if let Some(other) = tallies.remove(&kind) {
            self.count += other.count;
            for (after, count) in other.after {
                *self.after.entry(after).or_default() += count;
            }
            self.examples.extend(other.examples);
        }
        self.examples.sort_by_key(|example| (example.fault.end, example.game));
        let mut causes = BTreeSet::new();
        self.examples.retain(|example| causes.insert(example.fault.after.clone()));
        self.examples.truncate(if kind == FaultKind::WrongScore { MOST_EXAMPLES } else { 1 });
        tallies.insert(kind, self);
    }
}

/// What games have come to, added up in any order.
#[derive(Debug, Default)]
pub struct Findings {
    /// The games that were followed to their end.
    pub finished: u64,
    /// Those of them that had no fault.
    pub faultless: u64,
    /// Each kind of fault.
    pub faults: Tallies,
    /// The faults that came some time after a probe, blamed on it, under their own kinds.
    after_probes: Tallies,
}

impl Findings {
    /// Adds a game that had these faults.
    pub fn add(&mut self, record: &Record, faults: &[Fault], is_finished: bool) {
        self.finished += u64::from(is_finished);
        self.faultless += u64::from(is_finished && faults.is_empty());
        for (at, fault) in faults.iter().enumerate() {
            let is_new = faults[..at].iter().all(|earlier| earlier.kind != fault.kind);
            FaultTally::of(fault.clone(), record, is_new).add_to(&mut self.faults, fault.kind);
            if let Some(probe) = fault.probe.as_ref().filter(|_| is_new) {
                FaultTally::of(fault.clone().of_probe(probe), record, true).add_to(&mut self.after_probes, fault.kind);
            }
        }
    }

    /// How many games had this kind of fault.
    pub fn count_of(&self, kind: FaultKind) -> u64 {
        self.faults.get(&kind).map_or(0, |tally| tally.count)
    }

    /// Once all games are in, blames the probes for the faults that only come after one.
    pub fn blame_probes(&mut self) {
        let mut late = std::mem::take(&mut self.after_probes);
        late.retain(|&kind, tally| tally.count == self.count_of(kind));
        if late.values().map(|tally| tally.count).sum::<u64>() >= TELLING_GAMES {
            for (kind, tally) in late {
                self.faults.remove(&kind);
                tally.add_to(&mut self.faults, FaultKind::IllegalMoveAccepted);
            }
        }
    }
}
