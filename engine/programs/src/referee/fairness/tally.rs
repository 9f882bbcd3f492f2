//! Counts throws, and names the fault that explains them best.

use std::collections::BTreeMap;

use dicecup_rules::text::{counted, grouped, joined, or_list};

use super::odds::{self, Excess};
use super::scale::{Measured, Point, Scale, Scales};
use crate::referee::fault::{Fault, FaultKind};

/// The characters in which a report lists outcomes, and those that it takes for each besides its name.
const LIST_CHARS: usize = 110;
const COUNT_CHARS: usize = 7;
/// More missing outcomes than this are not named.
const MOST_MISSING: usize = 8;

/// How often each outcome of each scale has come up.
#[derive(Debug, Default)]
pub struct Counts(BTreeMap<usize, Vec<u64>>);

impl Counts {
    /// Adds a throw.
    pub fn add(&mut self, throw: &Measured, scales: &Scales) {
        for &Point { scale, at } in throw.whole.iter().chain(&throw.faces) {
            self.0.entry(scale).or_insert_with(|| vec![0; scales.get(scale).names.len()])[at] += 1;
        }
    }
}

/// Throws that are independent if the dice are fair.
#[derive(Debug, Default)]
pub struct Tally {
    counts: Counts,
    /// The dice, with a sum that stands alone as one.
    pub rolls: u64,
    /// Throws that equal the last of their kind in the same game.
    same_throw: Excess,
    /// Throws that equal those of an earlier game, although the clock has moved on.
    pub same_game: Excess,
}

/// The outcomes that a report lists: all that fit, those furthest from their chances first.
fn telling(scale: &Scale, counts: &[u64], fair: &[f64]) -> Vec<usize> {
    let distance = |&at: &usize| (counts[at] as f64 - fair[at]).abs() / fair[at].max(1.0).sqrt();
    let (mut places, mut chars): (Vec<usize>, _) = ((0..counts.len()).collect(), 0);
    places.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    places.retain(|&at| {
        chars += scale.names[at].len() + COUNT_CHARS;
        chars <= LIST_CHARS || chars == scale.names[at].len() + COUNT_CHARS
    });
    places.sort_unstable();
    places
}

fn uneven(scale: &Scale, what: &str, counts: &[u64]) -> Fault {
    let total: u64 = counts.iter().sum();
    let fair: Vec<f64> = scale.chances.iter().map(|chance| chance * total as f64).collect();
    let places = telling(scale, counts, &fair);
    let listed = |count: &dyn Fn(usize) -> f64| {
        let list = joined(places.iter().map(|&at| format!("{}: {:.0}", scale.names[at], count(at))), ", ");
        if places.len() < counts.len() { list + ", …" } else { list }
    };
    let throws = match scale.dice {
        1 => format!("{} it gave", counted(total, "roll")),
        dice if scale.is_of_sums => format!("{} of {dice} dice the sums were", counted(total, "throw")),
        _ => format!("{} it gave", counted(total, "throw")),
    };
    let printed = format!("{what}; in {throws} {}", listed(&|at| counts[at] as f64));
    Fault::new(FaultKind::UnfairDie, format!("about {}", listed(&|at| fair[at]))).printed(printed)
}

impl Tally {
    /// Adds throws of one game.
    pub fn add<'a>(&mut self, throws: impl Iterator<Item = &'a Measured>, scales: &Scales) {
        let mut last = BTreeMap::new();
        for throw in throws {
            self.counts.add(throw, scales);
            self.rolls += throw.faces.len().max(throw.whole.is_some().into()) as u64;
            if let Some(before) = throw.whole.and_then(|point| last.insert(point.scale, point)) {
                self.same_throw.add(scales.chance(before), Some(before) == throw.whole);
            }
        }
    }

    /// What one test must reach for all together to have these odds.
    pub fn share_of(&self, odds: f64) -> f64 {
        (odds * (2 * self.counts.0.len() + 2) as f64).ln()
    }

    fn by_scale(&self, place: usize, scales: &Scales, all: &Counts) -> (f64, Fault) {
        let (scale, counts, all) = (scales.get(place), &self.counts.0[&place], &all.0[&place]);
        let odds_for = |faces: &[usize]| {
            let chances: Vec<f64> = faces.iter().map(|&at| scale.chances[at]).collect();
            odds::missing(&chances, all.len(), counts.iter().sum())
        };
        let (mut missing, seen): (Vec<usize>, Vec<usize>) = (0..all.len()).partition(|&at| all[at] == 0);
        if odds_for(&missing) < self.share_of(odds::FAULT) {
            missing.retain(|&at| odds_for(&[at]) > 0.0);
        }
        let [for_missing, for_loaded] = [odds_for(&missing), odds::loaded(&scale.chances, counts)];
        let fault = match seen[..] {
            [only] => uneven(scale, &format!("it always showed {}", scale.names[only]), all),
            _ if missing.len() <= MOST_MISSING && for_missing > self.share_of(odds::FAULT) => {
                uneven(scale, &format!("it never showed {}", or_list(missing.iter().map(|&at| &scale.names[at]))), all)
            }
            _ if scale.dice == 1 => uneven(scale, "some faces come up too often", counts),
            _ => uneven(scale, "some throws come up too often", counts),
        };
        (for_missing.max(for_loaded), fault)
    }

    /// The likeliest fault, with its odds. `all` has every game's throws, independent or not.
    pub fn likeliest_fault(&self, scales: &Scales, all: &Counts) -> (f64, Fault) {
        let Excess { events, occasions, expected, .. } = self.same_throw;
        let same_throw = Fault::new(
            FaultKind::UnfairDie,
            format!("about {} in as many throws", counted(expected.round() as u64, "repeat")),
        )
        .printed(format!(
            "{} of {} repeated the one before, as when the generator is seeded again before each throw",
            grouped(events),
            counted(occasions, "throw")
        ));
        let same_game = Fault::new(FaultKind::UnfairDie, "new dice in each game").printed(
            "the same dice in games that began seconds apart, as when the generator has no seed or a fixed one",
        );

        let mut places: Vec<usize> = self.counts.0.keys().copied().collect();
        places.sort_by_key(|&place| scales.get(place).dice);
        let by_scale = places.into_iter().map(|place| (scales.get(place).dice, self.by_scale(place, scales, all)));
        // What is wrong with one die shows in sums as well, and says more.
        let plainest = by_scale.reduce(|best, next| {
            let is_plainer = best.0 < next.0 && best.1.0 > self.share_of(odds::FAULT);
            if is_plainer || best.1.0 >= next.1.0 { best } else { next }
        });
        let is_stuck = all.0.values().all(|counts| counts.iter().filter(|&&count| count > 0).count() == 1);
        let (for_throw, for_game) = (self.same_throw.odds(), self.same_game.odds());
        let repeats = if for_throw > for_game { (for_throw, same_throw) } else { (for_game, same_game) };
        match plainest {
            Some((_, (odds, fault))) if odds > repeats.0 || is_stuck => (odds.max(repeats.0), fault),
            _ => repeats,
        }
    }
}
