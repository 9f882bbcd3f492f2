//! Many games between bots, on all cores, and their statistics.
//!
//! Every game follows from its number alone, and a [`Tally`] holds only whole numbers, so the
//! result is the same however the games are shared out between threads.

mod batches;
mod estimate;
mod histogram;
pub mod league;
mod log;
mod plan;
mod summary;
mod tally;
#[cfg(test)]
mod tests;
mod verdict;
#[cfg(test)]
mod verdict_tests;

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

pub use batches::{Control, FailedGame};
pub use estimate::Estimate;
pub use log::GameLog;
pub use plan::{MAX_GAMES, MAX_SEATS, Plan};
pub use summary::{BotSummary, Summary};
pub use tally::{Notable, Tally};
pub use verdict::Gap;

use self::batches::{Batches, new_runner, on_every_thread, on_suitable_stack};
use crate::definition::{Definition, Runner};
use crate::dice::ChaCha;
use crate::game::Outcome;

/// Plays the games on rayon's threads. `under_way` is called after the first game, by when any
/// bot that must solve the game has done so. A `log` that cannot be written stops the run.
pub fn simulate(
    game: &dyn Definition,
    plan: &Plan,
    control: &Control,
    log: Option<&GameLog>,
    under_way: impl FnOnce(),
) -> Result<Tally, FailedGame> {
    let new_worker = || Worker::new(game, plan, control, log);
    let first = on_suitable_stack(game, &plan.bots, || {
        let mut worker = new_worker()?;
        worker.play(0..1)?;
        Ok(worker.tally)
    })?;
    control.finished.store(1, Relaxed);
    under_way();

    let batches = Batches::new(1..plan.games, control);
    let work = || {
        let mut worker = new_worker()?;
        batches.work(|numbers| worker.play(numbers))?;
        Ok(worker.tally)
    };
    Ok(on_every_thread(|_| on_suitable_stack(game, &plan.bots, work))?.iter().fold(first, Tally::merged))
}

/// One thread's game and bots, and the totals of what they have played.
struct Worker<'a, 'f> {
    plan: &'a Plan,
    control: &'a Control,
    log: Option<&'a GameLog<'f>>,
    runner: Box<dyn Runner>,
    tally: Tally,
}

impl<'a, 'f> Worker<'a, 'f> {
    fn new(
        game: &dyn Definition,
        plan: &'a Plan,
        control: &'a Control,
        log: Option<&'a GameLog<'f>>,
    ) -> Result<Self, FailedGame> {
        let (runner, measures) = new_runner(game, &plan.bots, plan.bots.len())?;
        Ok(Self { plan, control, log, runner, tally: Tally::new(plan.bots.len(), measures) })
    }

    fn play(&mut self, numbers: Range<u64>) -> Result<(), FailedGame> {
        let (mut seating, mut outcome, mut rows) = (self.plan.seating(numbers.start), Outcome::default(), Vec::new());
        let mut games = ChaCha::game_seeds(self.plan.seed, numbers.start).zip(numbers.clone());
        let result = games.try_for_each(|(seed, number)| {
            let counts = self
                .runner
                .play(seed, &seating.bots, self.plan.max_rounds, &mut outcome)
                .map_err(|error| FailedGame { number, error })?;
            self.tally.add(&outcome, counts, number, &seating.bots);
            if let Some(log) = self.log {
                log.add_row(&mut rows, [number, seed], &outcome, counts, &seating.bots);
            }
            seating.advance();
            Ok(())
        });
        let end = result.as_ref().err().map_or(numbers.end, |failure: &FailedGame| failure.number);
        if self.log.is_some_and(|log| !log.write(numbers.start..end, rows)) {
            self.control.stop.store(true, Relaxed);
        }
        result
    }
}
