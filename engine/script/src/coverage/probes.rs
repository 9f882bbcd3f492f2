//! What the probes of one loaded script have seen.

use std::cell::RefCell;
use std::sync::Arc;

use super::{Coverage, Site};
use crate::Source;
use crate::pictures::Drawing;

/// A probe's code is its slot times four, plus one of these.
pub(super) mod probe {
    pub const RAN: u32 = 0;
    pub const TEST: u32 = 1;
    pub const LEFT: u32 = 2;
    pub const RIGHT: u32 = 3;
}

/// An outcome that has come about.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    /// Which.
    pub slot: u32,
    /// How often.
    pub count: u64,
    /// For two numbers that were compared, the least distance between them.
    pub distance: u64,
}

/// Hits that have not been handed on yet.
#[derive(Default)]
pub struct Tally {
    hits: Vec<Hit>,
    /// By slot, its place among those, plus one.
    places: Vec<u32>,
    /// By slot, the left side of the comparison that is being worked out there.
    lefts: Vec<Option<i64>>,
    work: u64,
}

impl Tally {
    pub fn new(slots: usize) -> Self {
        Self { hits: Vec::new(), places: vec![0; slots], lefts: vec![None; slots], work: 0 }
    }

    /// Runs a probe on a value, which may be a boolean or a whole number.
    #[inline(never)]
    pub fn probe(&mut self, code: u32, flag: Option<bool>, number: Option<i64>, work: u64) {
        let slot = code / 4;
        let Some(left) = self.lefts.get_mut(slot as usize) else { return };
        self.work += work;
        let (slot, distance) = match (code % 4, flag, left.zip(number)) {
            (probe::RAN, ..) => (slot, 0),
            (probe::TEST, Some(flag), _) => (slot + u32::from(!flag), 0),
            (probe::LEFT, ..) => return *left = number,
            (probe::RIGHT, _, Some((left, right))) => {
                (slot + (left.cmp(&right) as i32 + 1) as u32, left.abs_diff(right))
            }
            _ => return,
        };
        self.add(Hit { slot, count: 1, distance });
    }

    fn add(&mut self, hit: Hit) {
        let Some(place) = self.places.get_mut(hit.slot as usize) else { return };
        if let Some(known) = place.checked_sub(1).map(|place| &mut self.hits[place as usize]) {
            (known.count, known.distance) = (known.count + hit.count, known.distance.min(hit.distance));
        } else {
            self.hits.push(hit);
            *place = self.hits.len() as u32;
        }
    }

    pub fn clear(&mut self) {
        self.hits.drain(..).for_each(|hit| self.places[hit.slot as usize] = 0);
    }
}

/// The probes of a script on one thread. Their hits count only once they are kept.
pub struct Probes {
    coverage: Arc<Coverage>,
    /// The script's place there.
    script: usize,
    pub(crate) slots: usize,
    pub(super) tally: RefCell<Tally>,
}

impl Probes {
    pub(super) fn new(
        coverage: &Arc<Coverage>,
        source: &Source,
        sites: Vec<Site>,
        slots: usize,
        screen: Drawing,
    ) -> Self {
        let script = coverage.place_of(source, sites, slots, screen);
        Self { coverage: Arc::clone(coverage), script, slots, tally: Tally::new(slots).into() }
    }

    /// Takes over the hits of compiled code that has succeeded.
    pub(crate) fn absorb(&self, other: &mut Tally) {
        let tally = &mut *self.tally.borrow_mut();
        other.hits.iter().for_each(|&hit| tally.add(hit));
        tally.work += std::mem::take(&mut other.work);
    }

    fn taking<R, T>(&self, run: impl FnOnce() -> R, take: impl FnOnce(&[Hit]) -> T) -> (R, T) {
        self.tally.borrow_mut().clear();
        let result = run();
        let tally = &mut *self.tally.borrow_mut();
        self.coverage.counts().work += std::mem::take(&mut tally.work);
        let taken = take(&tally.hits);
        tally.clear();
        (result, taken)
    }

    /// Counts what `run` runs of the script as play.
    pub fn counting<R>(&self, run: impl FnOnce() -> R) -> R {
        self.taking(run, |hits| self.coverage.record(self.script, hits)).0
    }

    /// Counts it as a load.
    pub(crate) fn loading<R>(&self, run: impl FnOnce() -> R) -> R {
        self.taking(run, |hits| self.coverage.record_load(self.script, hits)).0
    }

    /// Also gives a function that counts it as play, each time that it is called.
    pub(crate) fn deferring<R>(&self, run: impl FnOnce() -> R) -> (R, Box<dyn Fn() + Send + Sync>) {
        let ((result, hits), coverage, script) =
            (self.taking(run, <[Hit]>::to_vec), Arc::clone(&self.coverage), self.script);
        (result, Box::new(move || coverage.record(script, &hits)))
    }
}
