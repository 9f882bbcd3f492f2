//! Shares numbered games out between threads.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use dicecup_rules::game::PlayError;
use dicecup_rules::text::quoted;
use dicecup_script::with_large_stack;

use crate::bot::BotSource;
use crate::definition::{Definition, Instance, RunError, Runner};

/// How long a thread plays between looks at the others. It bounds the wait after a stop.
const BATCH_TIME: Duration = Duration::from_millis(2);

/// Lets another thread watch a run and stop it.
#[derive(Debug, Default)]
pub struct Control {
    /// Set it to end the run early. The games finished are then the first so many.
    pub stop: Arc<AtomicBool>,
    /// How many games are finished.
    pub finished: AtomicU64,
}

/// The lowest-numbered game that failed.
#[derive(Debug)]
pub struct FailedGame {
    /// Its number, from 0.
    pub number: u64,
    /// What stopped it.
    pub error: RunError,
}

impl FailedGame {
    /// What went wrong, with each bot under the name that `name` gives for its place.
    pub fn message(&self, name: impl Fn(usize) -> String) -> String {
        let number = self.number;
        match &self.error {
            RunError::Seating { bot, error } => format!("the bot {} cannot play: {error}", quoted(&name(*bot))),
            RunError::Bot { bot, error } => format!("the bot {} failed in game {number}: {error}", quoted(&name(*bot))),
            error @ (RunError::Play(_) | RunError::Outlasted { .. } | RunError::Unvalued(_)) => {
                format!("in game {number}: {error}")
            }
        }
    }
}

/// The numbers that are still to be played.
pub struct Batches<'a> {
    next: AtomicU64,
    end: u64,
    has_failed: AtomicBool,
    control: &'a Control,
}

impl<'a> Batches<'a> {
    pub fn new(numbers: Range<u64>, control: &'a Control) -> Self {
        Self { next: numbers.start.into(), end: numbers.end, has_failed: false.into(), control }
    }

    /// Takes batches until none is left. They are handed out in order and always finished, so no number below
    /// a failure is missed.
    pub fn work(&self, mut play: impl FnMut(Range<u64>) -> Result<(), FailedGame>) -> Result<(), FailedGame> {
        let mut batch = 1;
        while !self.control.stop.load(Relaxed) && !self.has_failed.load(Relaxed) {
            let start = self.next.fetch_add(batch, Relaxed);
            let numbers = start..self.end.min(start + batch);
            if numbers.is_empty() {
                break;
            }
            let started = Instant::now();
            play(numbers.clone()).inspect_err(|_| self.has_failed.store(true, Relaxed))?;
            self.control.finished.fetch_add(numbers.end - numbers.start, Relaxed);
            batch = if started.elapsed() < BATCH_TIME { batch * 2 } else { batch.div_ceil(2) };
        }
        Ok(())
    }

    /// Whether every number was handed out.
    pub fn are_spent(&self) -> bool {
        self.next.load(Relaxed) >= self.end
    }
}

/// Runs `work` on each of rayon's threads.
pub fn on_every_thread<T: Send>(work: impl Fn() -> Result<T, FailedGame> + Sync) -> Result<Vec<T>, FailedGame> {
    all_or_first_failure(rayon::broadcast(|_| work()))
}

/// All the threads' results, or the failure with the lowest number.
pub fn all_or_first_failure<T>(mut results: Vec<Result<T, FailedGame>>) -> Result<Vec<T>, FailedGame> {
    results.sort_by_key(|result| result.as_ref().err().map(|failure| failure.number));
    results.into_iter().collect()
}

/// The game for this thread.
pub fn instance_of(game: &dyn Definition) -> Result<Rc<dyn Instance>, FailedGame> {
    game.instance().map_err(|error| FailedGame { number: 0, error: PlayError::Script(Arc::new(error)).into() })
}

/// One thread's game and bots.
pub struct Players {
    runner: Box<dyn Runner>,
    measures: usize,
    runs_scripts: bool,
}

impl Players {
    pub fn new(game: &dyn Instance, bots: &[BotSource], seats: usize) -> Result<Self, FailedGame> {
        let failed = |error: RunError| FailedGame { number: 0, error };
        let runs_scripts = game.is_scripted() || bots.iter().any(BotSource::is_scripted);
        Ok(Self { runner: game.runner(bots, seats).map_err(failed)?, measures: game.measures().len(), runs_scripts })
    }

    /// Lends the runner, with the number of the game's measures.
    /// Only threads that run scripts get their large stack, since graders cap the address space.
    pub fn play<T>(&mut self, work: impl FnOnce(&mut dyn Runner, usize) -> T) -> T {
        let work = || work(&mut *self.runner, self.measures);
        if self.runs_scripts { with_large_stack(work) } else { work() }
    }
}
