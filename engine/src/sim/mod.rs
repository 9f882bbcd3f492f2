//! Many games between bots, on all cores, and their statistics.
//!
//! Every game follows from its number alone, and a [`Tally`] holds only whole numbers, so the
//! result is the same however the games are shared out between threads.

mod batches;
#[cfg(test)]
mod coverage_tests;
mod estimate;
mod histogram;
pub mod league;
mod ledger;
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
pub use ledger::Ledger;
pub use log::GameLog;
pub use plan::{MAX_GAMES, MAX_SEATS, Plan};
pub use summary::{BotSummary, Summary};
pub use tally::{Notable, Tally};
pub use verdict::Gap;

use self::batches::{Batches, new_runner, on_every_thread, on_suitable_stack};
use self::ledger::Batch;
use crate::definition::{Definition, Runner};
use crate::dice::ChaCha;
use crate::game::Outcome;

/// Plays all the games on rayon's threads.
pub fn simulate(game: &dyn Definition, plan: &Plan) -> Result<Tally, FailedGame> {
    let ledger = Ledger::default();
    simulate_into(game, plan, &Control::default(), &ledger)?;
    Ok(ledger.close().ok().flatten().expect("a run without a log or a stop holds its first game"))
}

/// The same for a run that others watch. It ends early if it is stopped, or the ledger takes no more.
pub fn simulate_into(game: &dyn Definition, plan: &Plan, control: &Control, ledger: &Ledger) -> Result<(), FailedGame> {
    let new_worker = || Worker::new(game, plan, control, ledger);
    // Most broken bots fail at once, and `optimal` solves the game, which needs the other cores.
    on_suitable_stack(game, &plan.bots, || new_worker()?.play(0..1))?;
    control.finished.store(1, Relaxed);

    let batches = Batches::new(1..plan.games, control);
    let work = || {
        let mut worker = new_worker()?;
        batches.work(|numbers| worker.play(numbers))
    };
    on_every_thread(|_| on_suitable_stack(game, &plan.bots, work)).map(drop)
}

/// One thread's game and bots.
struct Worker<'a, 'f> {
    plan: &'a Plan,
    control: &'a Control,
    ledger: &'a Ledger<'f>,
    runner: Box<dyn Runner>,
    measures: usize,
}

impl<'a, 'f> Worker<'a, 'f> {
    fn new(
        game: &dyn Definition,
        plan: &'a Plan,
        control: &'a Control,
        ledger: &'a Ledger<'f>,
    ) -> Result<Self, FailedGame> {
        let (runner, measures) = new_runner(game, &plan.bots, plan.bots.len())?;
        Ok(Self { plan, control, ledger, runner, measures })
    }

    fn play(&mut self, numbers: Range<u64>) -> Result<(), FailedGame> {
        let (plan, first) = (self.plan, numbers.start);
        let (mut seating, mut outcome) = (plan.seating(first), Outcome::default());
        let mut batch = Batch { tally: Tally::new(plan.bots.len(), self.measures), rows: Vec::new() };
        let result = ChaCha::game_seeds(plan.seed, first).zip(numbers).try_for_each(|(seed, number)| {
            let played = self.runner.play(seed, &seating.bots, plan.max_rounds, &mut outcome);
            let counts = played.map_err(|error| FailedGame { number, error })?;
            batch.tally.add(&outcome, counts, number, &seating.bots);
            if let Some(log) = &self.ledger.log {
                log.add_row(&mut batch.rows, [number, seed], &outcome, counts, &seating.bots);
            }
            seating.advance();
            Ok(())
        });
        if !self.ledger.add(first, batch) {
            self.control.stop.store(true, Relaxed);
        }
        result
    }
}
