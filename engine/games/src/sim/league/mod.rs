//! Every pair of some bots, each seed from both seats.
//!
//! The pairs play one after another in a fixed order, and the threads share each pair's seeds. So which bots
//! are found to be broken does not depend on the threads, and a bot that runs away does so only once.

mod results;
mod wins;
mod workers;

use std::sync::{Arc, Mutex, PoisonError};

pub use results::{Fixture, Mishap, Pair, Results, Standing};

use self::wins::Wins;
use self::workers::Workers;
use super::batches::{Batches, Control, FailedGame};
use crate::bot::BotSource;
use crate::definition::{Definition, RunError};

/// The most bots, which keeps the table of pairs small.
pub const MAX_BOTS: usize = 500;

/// What to play.
pub struct League<'a> {
    /// The game.
    pub game: &'a dyn Definition,
    /// How many seeds each pair plays.
    pub seeds: u64,
    /// The seed from which they are drawn.
    pub seed: u64,
    /// The rounds after which a game is taken not to end.
    pub max_rounds: u32,
    /// It counts seeds as finished.
    pub control: &'a Control,
}

impl League<'_> {
    /// The results before any game. An error is that of a bot which did not load.
    pub fn blank_results(&self, bots: &[Result<BotSource, String>]) -> Results {
        Results::new(self.seeds, bots.iter().map(|bot| bot.as_ref().err().cloned().map(Mishap::in_loading)).collect())
    }

    /// Plays on as many threads as rayon has, until the end or a stop. Others may read the results meanwhile.
    pub fn play(&self, bots: &[Result<BotSource, String>], results: &Mutex<Results>) {
        std::thread::scope(|scope| self.play_on(&mut Workers::start(scope, self), bots, results));
    }

    fn play_on<'l>(&'l self, workers: &mut Workers<'l>, bots: &[Result<BotSource, String>], results: &Mutex<Results>) {
        let (count, results) = (bots.len(), || results.lock().unwrap_or_else(PoisonError::into_inner));
        // `random` stands in for the broken ones, and also comes last.
        let mut bot_sources: Vec<BotSource> =
            bots.iter().map(|bot| bot.clone().unwrap_or(BotSource::Random)).chain([BotSource::Random]).collect();
        let mut was_stopped = false;
        let mut has_played = vec![false; count + 1];
        // By their distance in the list, so that all have played about as much at any time.
        let pairs = (1..=count / 2).flat_map(|distance| {
            (0..if 2 * distance == count { distance } else { count }).map(move |bot| [bot, (bot + distance) % count])
        });
        // A bot whose opponents have all forfeited must still show that it can play.
        for pair in pairs.chain((0..count).map(|bot| [bot, count])) {
            let is_trial = pair[1] == count;
            if pair.iter().any(|&bot| results().has_forfeited(bot)) || (is_trial && has_played[pair[0]]) {
                continue;
            }
            let is_new = pair.iter().any(|&bot| !has_played[bot]);
            let mut played = self.play_pair(workers, &bot_sources, pair, is_new);
            // Any bot may fail to load on some thread, as a program may fail to start.
            while let Err(FailedGame { error: RunError::Seating { bot, error }, .. }) = played {
                results().forfeit(bot, Mishap::in_loading(error.to_string()));
                bot_sources[bot] = BotSource::Random;
                played = self.play_pair(workers, &bot_sources, pair, is_new);
            }
            match played {
                Ok(None) => {
                    was_stopped = true;
                    break;
                }
                Ok(Some(wins)) => {
                    (has_played[pair[0]], has_played[pair[1]]) = (true, true);
                    results().add(pair, wins);
                }
                Err(failure) => results().blame(pair, self.seed, failure),
            }
        }
        results().was_interrupted = was_stopped;
    }

    /// The wins of a pair, unless the league was stopped.
    fn play_pair<'l>(
        &'l self,
        workers: &mut Workers<'l>,
        bot_sources: &[BotSource],
        pair: [usize; 2],
        is_new: bool,
    ) -> Result<Option<Wins>, FailedGame> {
        // Most broken bots fail at once, which one thread can find out alone.
        let alone = u64::from(is_new);
        let mut wins = Wins::new(self.seeds);
        for (seeds, is_shared) in
            [(0..alone, false), (alone..self.seeds, true)].into_iter().filter(|(seeds, _)| !seeds.is_empty())
        {
            let batches = Arc::new(Batches::new(seeds, self.control));
            let parts = workers.play(bot_sources, pair, &batches, is_shared)?;
            if !batches.are_spent() {
                return Ok(None);
            }
            for part in &parts {
                wins.merge(part);
            }
        }
        Ok(Some(wins))
    }
}
