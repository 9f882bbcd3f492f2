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
mod notes;
mod plan;
pub mod study;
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
pub use histogram::Band;
pub use ledger::Ledger;
pub use log::{RowFormat, RowLayout};
pub use notes::NoteSummary;
pub use plan::{MAX_GAMES, MAX_SEATS, Plan};
pub use summary::{BotSummary, Summary};
pub use tally::{Notable, Tally};
pub use verdict::Gap;

use self::batches::{Batches, Players, instance_of, on_every_thread};
use self::ledger::Batch;
use crate::definition::{Instance, LoadedGame, Runner};
use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::Outcome;

/// Plays all the games on rayon's threads.
pub fn simulate(game: &LoadedGame, plan: &Plan) -> Result<Tally, FailedGame> {
    let ledger = Ledger::default();
    simulate_into(game, plan, &Control::default(), &ledger)?;
    Ok(ledger.close().ok().flatten().expect("a run without a log or a stop holds its first game"))
}

/// The same for a run that others watch. It ends early if it is stopped, or the ledger takes no more.
pub fn simulate_into(game: &LoadedGame, plan: &Plan, control: &Control, ledger: &Ledger) -> Result<(), FailedGame> {
    let run = Run { plan, control, ledger };
    let players = |game: &dyn Instance| Players::new(game, &plan.bots, plan.bots.len());
    // Most broken bots fail at once, and `optimal` solves the game, which needs the other cores.
    players(&*game.instance)?.play(|runner, measures| run.play(&*game.instance, runner, measures, 0..1))?;
    control.finished.store(1, Relaxed);

    let (batches, definition) = (Batches::new(1..plan.games, control), &*game.definition);
    let work = || {
        let game = instance_of(definition)?;
        players(&*game)?.play(|runner, measures| batches.work(|numbers| run.play(&*game, runner, measures, numbers)))
    };
    on_every_thread(work).map(drop)
}

/// What the threads share.
struct Run<'a, 'f> {
    plan: &'a Plan,
    control: &'a Control,
    ledger: &'a Ledger<'f>,
}

impl Run<'_, '_> {
    fn play(
        &self,
        game: &dyn Instance,
        runner: &mut dyn Runner,
        measures: usize,
        numbers: Range<u64>,
    ) -> Result<(), FailedGame> {
        let (plan, first) = (self.plan, numbers.start);
        let (mut seating, mut outcome) = (plan.seating(first), Outcome::default());
        let mut batch = Batch { tally: Tally::new(plan.bots.len(), measures), rows: Vec::new() };
        let result = ChaCha::game_seeds(plan.seed, first).zip(numbers).try_for_each(|(seed, number)| {
            outcome.choices = plan.judge.as_ref().filter(|judge| number < judge.games).map(|_| Vec::new());
            let played = runner.play(seed, &seating.bots, plan.max_rounds, &mut outcome);
            let counts = played.map_err(|error| FailedGame { number, error })?;
            if let Some(judge) = &plan.judge {
                let added = batch.tally.details.get_or_insert_default().add(game, judge, [number, seed], &outcome);
                added.map_err(|error| FailedGame { number, error })?;
            }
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
