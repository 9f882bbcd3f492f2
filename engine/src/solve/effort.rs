//! What a solve costs, and what it may spend.

use std::fmt;
use std::sync::Mutex;

use super::SolveError;
use crate::limits::MIB;
use crate::text::{counted, grouped};

const GIB: f64 = 1024.0 * MIB as f64;
const MOST_BYTES: f64 = 4.0 * GIB;
const STEPS_PER_SECOND: f64 = 1e9;
const MOST_STEPS: f64 = 120.0 * STEPS_PER_SECOND;

/// What a solve will take. It is counted from the rules, so a refusal is the same on every machine.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Size {
    /// Positions whose values are worked out.
    pub positions: u64,
    /// Memory for the tables.
    pub bytes: u64,
    /// Work, in steps of about a nanosecond on one core.
    pub steps: f64,
}

impl Size {
    /// Refuses what is over the limits.
    pub(super) fn check(self) -> Result<(), SolveError> {
        if self.bytes as f64 > MOST_BYTES || self.steps > MOST_STEPS { Err(SolveError::TooLarge(self)) } else { Ok(()) }
    }

    /// A table of `length` copies of `value`, or an error where a plain allocation would abort.
    pub(super) fn table<T: Clone>(self, length: usize, value: T) -> Result<Vec<T>, SolveError> {
        let mut table = Vec::new();
        table.try_reserve_exact(length).map_err(|_| SolveError::OutOfMemory(self))?;
        table.resize(length, value);
        Ok(table)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let memory = match self.bytes as f64 / GIB {
            gibibytes @ 1.0.. => format!("{gibibytes:.1} GiB"),
            _ => format!("{} MiB", self.bytes.div_ceil(MIB as u64)),
        };
        let seconds = self.steps / STEPS_PER_SECOND;
        let units = [(86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
        let (length, unit) = units.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "second"));
        let time = counted((seconds / length).ceil() as u64, unit);
        write!(f, "{} positions, which need {memory} and about {time} on one core", grouped(self.positions))
    }
}

/// How a solve may use the machine. None of it changes the result.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// The most threads to use.
    pub threads: usize,
    /// Whether to go on past the limits on memory and work.
    pub force: bool,
    /// Told now and then what part of the work is done, from 0 to 1.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

impl Default for Effort<'_> {
    /// As many threads as the caller's rayon pool has, within the limits, in silence.
    fn default() -> Self {
        Self { threads: rayon::current_num_threads(), force: false, progress: &|_| () }
    }
}

impl Effort<'_> {
    /// Stops an iteration that has gone on for twice the limit, as only an estimate let it start.
    pub(super) fn check_spent(&self, steps: f64) -> Result<(), SolveError> {
        if steps > 2.0 * MOST_STEPS && !self.force { Err(SolveError::Unsettled) } else { Ok(()) }
    }

    /// Runs `work` on every job, on this thread and on helpers.
    ///
    /// These are plain threads. A rayon worker that waits picks up other jobs of its pool, and one
    /// of those may need the very solution that the worker is computing, which would never end.
    pub(super) fn share<J: Send>(&self, jobs: impl ExactSizeIterator<Item = J> + Send, work: impl Fn(J) + Sync) {
        let helpers = self.threads.min(jobs.len()).saturating_sub(1);
        let queue = Mutex::new(jobs);
        let next = || queue.lock().ok()?.next();
        let drain = || std::iter::from_fn(next).for_each(&work);
        std::thread::scope(|scope| {
            for _ in 0..helpers {
                // A helper that cannot be started only leaves more for the others.
                let _ = std::thread::Builder::new().spawn_scoped(scope, drain);
            }
            drain();
        });
    }
}
