//! What a solve may spend.

use std::sync::Mutex;

use super::size::{MOST_BYTES, MOST_STEPS};
use super::{Size, SolveError};

impl Size {
    /// A table of `length` copies of `value`, or an error where a plain allocation would abort.
    pub fn table<T: Clone>(self, length: usize, value: T) -> Result<Vec<T>, SolveError> {
        let mut table = Vec::new();
        table.try_reserve_exact(length).map_err(|_| SolveError::OutOfMemory(self))?;
        table.resize(length, value);
        Ok(table)
    }
}

/// How a solve may use the machine. None of it but `bound` changes the result.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// The most threads to use.
    pub threads: usize,
    /// Whether to go on past the limits on memory and work.
    pub force: bool,
    /// The limit on work, in the steps of [`Size`].
    pub most_steps: f64,
    /// How far the value of a game with secrets may be off, if not by the usual amount. Such a solution is not shared.
    pub bound: Option<f64>,
    /// Told now and then what part of the work is done, from 0 to 1.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

impl Default for Effort<'_> {
    /// As many threads as the caller's rayon pool has, within the limits, in silence.
    fn default() -> Self {
        Self {
            threads: rayon::current_num_threads(),
            force: false,
            most_steps: MOST_STEPS,
            bound: None,
            progress: &|_| (),
        }
    }
}

impl Effort<'_> {
    /// Refuses what is over the limits.
    pub fn admit(&self, size: Size) -> Result<Size, SolveError> {
        let is_over = size.bytes as f64 > MOST_BYTES || size.steps > self.most_steps;
        if is_over && !self.force { Err(SolveError::TooLarge(size)) } else { Ok(size) }
    }

    /// Stops an iteration that has gone on for twice the limit, as only an estimate let it start.
    pub fn check_spent(&self, steps: f64) -> Result<(), SolveError> {
        if steps > 2.0 * self.most_steps && !self.force { Err(SolveError::Unsettled) } else { Ok(()) }
    }

    /// Runs `work` on every job, on this thread and on helpers.
    ///
    /// These are plain threads. A rayon worker that waits picks up other jobs of its pool, and one
    /// of those may need the very solution that the worker is computing, which would never end.
    pub fn share<J: Send>(&self, jobs: impl ExactSizeIterator<Item = J> + Send, work: impl Fn(J) + Sync) {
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
