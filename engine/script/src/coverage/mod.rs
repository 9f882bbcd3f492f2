//! Counts which parts of scripts have run.
//!
//! A script that is loaded with a [`Coverage`] has a probe written into its tree at each [`Site`]. Both Rhai and compiled
//! code run those, and fill the script's [`Probes`]. Whoever calls the script says which of its runs count.

mod instrument;
mod probes;
mod sites;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rhai::Position;

pub(crate) use self::instrument::{PROBE, instrument};
pub(crate) use self::probes::Tally;
pub use self::probes::{Hit, Probes};
pub use self::sites::{Outcome, Site, SiteKind};
use crate::Source;
use crate::pictures::Drawing;

/// What has run of one script.
#[derive(Debug, Clone)]
pub struct ScriptCoverage {
    /// The script.
    pub source: Source,
    /// In the order of their slots.
    pub sites: Arc<[Site]>,
    /// What has no sites, since no transcript runs it.
    screen: Drawing,
    /// By slot, how often it was hit in play, and at most in one load.
    in_play: Vec<u64>,
    in_load: Vec<u64>,
}

impl ScriptCoverage {
    /// How often an outcome came about. The top level counts once, however many threads have run it.
    pub fn count(&self, slot: u32) -> u64 {
        self.in_play[slot as usize] + self.in_load[slot as usize]
    }

    /// The site that a slot belongs to, and its outcome there.
    pub fn site_of(&self, slot: u32) -> (&Site, Outcome) {
        let site = &self.sites[self.sites.partition_point(|site| site.first_slot <= slot) - 1];
        (site, site.kind.outcomes()[(slot - site.first_slot) as usize])
    }

    /// Whether the code at this line and column, both from 1, runs only for the script's `screen`.
    pub fn only_draws(&self, line: usize, column: usize) -> bool {
        line.try_into()
            .ok()
            .zip(column.try_into().ok())
            .is_some_and(|(line, column)| self.screen.holds(Position::new(line, column)))
    }

    /// Adds what has run of the same text under another name.
    pub fn add(&mut self, other: &Self) {
        self.in_play.iter_mut().zip(&other.in_play).for_each(|(count, more)| *count += more);
        self.in_load.iter_mut().zip(&other.in_load).for_each(|(count, other)| *count = (*count).max(*other));
    }
}

#[derive(Debug, Default)]
struct Counts {
    scripts: Vec<ScriptCoverage>,
    /// The hits in play that nobody has taken yet, each with its script, if anybody takes them.
    trace: Option<Vec<(usize, Hit)>>,
    work: u64,
}

/// What has run of all the scripts of one run, which threads share.
#[derive(Debug, Default)]
pub struct Coverage(Mutex<Counts>);

impl Coverage {
    /// One that also keeps each hit until [`Self::take_trace`].
    pub fn tracing() -> Self {
        Self(Mutex::new(Counts { trace: Some(Vec::new()), ..Counts::default() }))
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The scripts, in the order in which they were first loaded.
    pub fn scripts(&self) -> Vec<ScriptCoverage> {
        self.counts().scripts.clone()
    }

    /// Shows the hits since the last call, each with its script's place. Gives the work of all runs since, counted or
    /// not, in about tenths of a microsecond.
    pub fn take_trace(&self, mut show: impl FnMut(usize, Hit)) -> u64 {
        let mut counts = self.counts();
        counts.trace.iter_mut().flat_map(|trace| trace.drain(..)).for_each(|(script, hit)| show(script, hit));
        std::mem::take(&mut counts.work)
    }

    /// Counts hits in play.
    pub fn record(&self, script: usize, hits: &[Hit]) {
        let mut counts = self.counts();
        for hit in hits {
            counts.scripts[script].in_play[hit.slot as usize] += hit.count;
        }
        counts.trace.iter_mut().for_each(|trace| trace.extend(hits.iter().map(|&hit| (script, hit))));
    }

    fn record_load(&self, script: usize, hits: &[Hit]) {
        let in_load = &mut self.counts().scripts[script].in_load;
        for hit in hits {
            in_load[hit.slot as usize] = in_load[hit.slot as usize].max(hit.count);
        }
    }

    /// The place of a script, which is added if it is new.
    fn place_of(&self, source: &Source, sites: Vec<Site>, slots: usize, screen: Drawing) -> usize {
        let scripts = &mut self.counts().scripts;
        let is_same =
            |known: &ScriptCoverage| (known.source.name(), known.source.text()) == (source.name(), source.text());
        scripts.iter().position(is_same).unwrap_or_else(|| {
            let (in_play, in_load) = (vec![0; slots], vec![0; slots]);
            scripts.push(ScriptCoverage { source: source.clone(), sites: sites.into(), screen, in_play, in_load });
            scripts.len() - 1
        })
    }
}
