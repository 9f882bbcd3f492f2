//! Many games between bots, on all cores, and their statistics.
//!
//! Every game follows from its number alone, and a [`Tally`] holds only whole numbers, so the
//! result is the same however the games are shared out between threads.

mod details;
mod estimate;
mod histogram;
mod summary;
mod tally;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub use details::Detailed;
pub use estimate::Estimate;
pub use summary::{BotSummary, Gap, Summary};
pub use tally::{Notable, Tally};

use self::worker::Worker;
use crate::bot::{BotError, Recipe, Seatable};
use crate::dice::ChaCha;
use crate::rules::TooManyRolls;
use crate::script::with_large_stack;

/// The most seats, which keeps the table of pairs small.
pub const MAX_SEATS: usize = 100;

/// The most games, which keeps every sum within its type.
pub const MAX_GAMES: u64 = 1_000_000_000_000;

/// How long a thread plays between looks at the others. It bounds the wait after a stop.
const BATCH_TIME: Duration = Duration::from_millis(2);

/// What to simulate.
#[derive(Debug, Clone)]
pub struct Plan {
    /// One bot for each seat.
    pub bots: Vec<Recipe>,
    /// How many games.
    pub games: u64,
    /// The run's seed.
    pub seed: u64,
}

impl Plan {
    /// The seed of a game, by its number from 0.
    pub fn seed_of(&self, game: u64) -> u64 {
        ChaCha::game_seeds(self.seed, game).next().unwrap_or_default()
    }

    /// For each seat of a game, the bot that sits there.
    pub fn seating(&self, game: u64) -> impl Iterator<Item = usize> + use<> {
        let seats = self.bots.len();
        let first = (game % seats as u64) as usize;
        (first..seats).chain(0..first)
    }
}

/// Lets another thread watch a run and stop it.
#[derive(Debug, Default)]
pub struct Control {
    /// Set it to end the run early. The games finished are then the first so many.
    pub stop: Arc<AtomicBool>,
    /// How many games are finished.
    pub finished: AtomicU64,
}

/// Why a game did not end.
#[derive(Debug, thiserror::Error)]
pub enum SimError {
    /// A bot cannot play at this table.
    #[error("{error}")]
    Seating {
        /// Its place in the plan.
        bot: usize,
        /// Why not.
        error: BotError,
    },
    /// A bot gave no move.
    #[error("{error}")]
    Bot {
        /// Its place in the plan.
        bot: usize,
        /// Why not.
        error: Box<BotError>,
    },
    /// The game passed the limit.
    #[error(transparent)]
    TooManyRolls(#[from] TooManyRolls),
}

/// The lowest-numbered game that failed.
#[derive(Debug)]
pub struct FailedGame {
    /// Its number, from 0.
    pub number: u64,
    /// What stopped it.
    pub error: SimError,
}

/// Plays the games on rayon's threads. `under_way` is called after the first game, by when any
/// bot that must solve the game has done so.
pub fn simulate<G: Seatable + Detailed>(
    game: &Arc<G>,
    plan: &Plan,
    control: &Control,
    under_way: impl FnOnce(),
) -> Result<Tally, FailedGame> {
    let first = on_suitable_stack(plan, || {
        let mut worker = Worker::new(game, plan)?;
        worker.play(0..1)?;
        Ok(worker.into_tally())
    })?;
    control.finished.store(1, Relaxed);
    under_way();

    let (next, failed) = (AtomicU64::new(1), AtomicBool::new(false));
    let work = || {
        let mut worker = Worker::new(game, plan)?;
        let mut batch = 1;
        // Batches are handed out in order and always finished, so no game below a failure is missed.
        while !control.stop.load(Relaxed) && !failed.load(Relaxed) {
            let start = next.fetch_add(batch, Relaxed);
            let numbers = start..plan.games.min(start + batch);
            if numbers.is_empty() {
                break;
            }
            let started = Instant::now();
            worker.play(numbers.clone()).inspect_err(|_| failed.store(true, Relaxed))?;
            control.finished.fetch_add(numbers.end - numbers.start, Relaxed);
            batch = if started.elapsed() < BATCH_TIME { batch * 2 } else { batch.div_ceil(2) };
        }
        Ok(worker.into_tally())
    };
    let mut results: Vec<Result<Tally, FailedGame>> = rayon::broadcast(|_| on_suitable_stack(plan, work));
    results.sort_by_key(|result| result.as_ref().err().map(|failure| failure.number));
    results.into_iter().try_fold(first, |all, part| Ok(all.merged(&part?)))
}

/// Only threads that run scripts get their large stack, since graders cap the address space.
fn on_suitable_stack<T>(plan: &Plan, work: impl FnOnce() -> T) -> T {
    if plan.bots.iter().any(Recipe::is_scripted) { with_large_stack(work) } else { work() }
}
