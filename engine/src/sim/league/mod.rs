//! Every pair of some bots, each seed from both seats.
//!
//! The pairs play one after another in a fixed order, and the threads share each pair's seeds. So which bots
//! are found to be broken does not depend on the threads, and a bot that runs away does so only once.

mod results;
mod wins;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

pub use results::{Fixture, Mishap, Pair, Results, Standing};

use self::wins::Wins;
use super::batches::{Batches, Control, FailedGame, new_runner, on_every_thread, on_suitable_stack};
use crate::bot::Recipe;
use crate::definition::{Definition, RunError, Runner};
use crate::dice::ChaCha;
use crate::game::Outcome;

/// The most bots, which keeps the table of pairs small.
pub const MAX_BOTS: usize = 500;

thread_local! {
    /// All the bots, which stay loaded from pair to pair and so keep the answers that they remember.
    static RUNNER: RefCell<Option<Box<dyn Runner>>> = const { RefCell::new(None) };
}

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
    pub fn blank_results(&self, bots: &[Result<Recipe, String>]) -> Results {
        Results::new(self.seeds, bots.iter().map(|bot| bot.as_ref().err().cloned().map(Mishap::in_loading)).collect())
    }

    /// Plays on rayon's threads, until the end or a stop. Others may read the results meanwhile.
    pub fn play(&self, bots: &[Result<Recipe, String>], results: &Mutex<Results>) {
        let (count, results) = (bots.len(), || results.lock().unwrap_or_else(PoisonError::into_inner));
        // `random` stands in for the broken ones, and also comes last.
        let mut recipes: Vec<Recipe> =
            bots.iter().map(|bot| bot.clone().unwrap_or(Recipe::Random)).chain([Recipe::Random]).collect();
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
            let mut played = self.play_pair(&recipes, pair, is_new);
            // Any bot may fail to load on some thread, as a program may fail to start.
            while let Err(FailedGame { error: RunError::Seating { bot, error }, .. }) = played {
                results().forfeit(bot, Mishap::in_loading(error.to_string()));
                recipes[bot] = Recipe::Random;
                played = self.play_pair(&recipes, pair, is_new);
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
        rayon::broadcast(|_| RUNNER.take().map(drop));
    }

    /// The wins of a pair, unless the league was stopped.
    fn play_pair(&self, recipes: &[Recipe], pair: [usize; 2], is_new: bool) -> Result<Option<Wins>, FailedGame> {
        // Most broken bots fail at once, which one thread can find out alone.
        let alone = u64::from(is_new);
        let mut wins = Wins::new(self.seeds);
        for (seeds, is_shared) in
            [(0..alone, false), (alone..self.seeds, true)].into_iter().filter(|(seeds, _)| !seeds.is_empty())
        {
            let batches = Batches::new(seeds, self.control);
            let work = || on_suitable_stack(self.game, recipes, || self.play_batches(recipes, pair, &batches));
            let parts = on_every_thread(|thread| (is_shared || thread == 0).then(work).transpose())?;
            if !batches.are_spent() {
                return Ok(None);
            }
            parts.iter().flatten().for_each(|part| wins.merge(part));
        }
        Ok(Some(wins))
    }

    /// One thread's share. Game `2n` is seed `n` with the pair in its order, and the next has them change seats.
    fn play_batches(&self, recipes: &[Recipe], pair: [usize; 2], batches: &Batches) -> Result<Wins, FailedGame> {
        let mut runner =
            RUNNER.take().map_or_else(|| new_runner(self.game, recipes, 2).map(|(runner, _)| runner), Ok)?;
        let (mut wins, mut outcomes) = (Wins::new(self.seeds), <[Outcome; 2]>::default());
        let result = batches.work(|numbers: Range<u64>| {
            for (seed, number) in ChaCha::game_seeds(self.seed, numbers.start).zip(numbers) {
                for (leg, seating) in [pair, [pair[1], pair[0]]].iter().enumerate() {
                    let failed = |error: RunError| FailedGame { number: 2 * number + leg as u64, error };
                    runner.play(seed, seating, self.max_rounds, &mut outcomes[leg]).map_err(failed)?;
                }
                wins.add(number, &outcomes);
            }
            Ok(())
        });
        RUNNER.set(Some(runner));
        result.map(|()| wins)
    }
}
