//! Makes a trained bot of a game.

use std::sync::atomic::AtomicBool;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::PlayError;
use dicecup_rules::solve::Goal;
use dicecup_script::with_large_stack;

use super::file::{Method, TrainedBot};
use super::sampling::SHARPNESS;
use super::stages::fit;
use crate::position::Opening;

/// The moves that a trained bot tries for one decision.
const BUDGET: usize = 150;
/// A game is taken to be stuck after so many times the decisions of a random one, or after the least.
const STUCK: u32 = 20;
const LEAST_PATIENCE: u32 = 3000;

/// How to train. Only the seed and the effort change the result.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    /// Where its dice and first weights come from.
    pub seed: u64,
    /// A multiple of the usual work, which is about 30 seconds of one core.
    pub effort: f64,
    /// The most threads to use.
    pub threads: usize,
    /// Told now and then what part of the work is done, from 0 to 1.
    pub progress: &'a (dyn Fn(f64) + Sync),
    /// Set it to end early, with what has been learned.
    pub stop: &'a AtomicBool,
}

/// The result of training.
pub struct Trained {
    /// The bot.
    pub bot: TrainedBot,
    /// The games that it has played against itself.
    pub games: u64,
    /// The part of the work that was done, which is 1 unless it was stopped.
    pub done: f64,
}

/// Learns the game that begins with an opening.
pub fn train(opening: &Opening, goal: Goal, training: &Training) -> Result<Trained, PlayError> {
    with_large_stack(|| {
        let first = opening()?;
        let rules = first.rules();
        // A game that never ends is refused as `sim` refuses it.
        let decisions = rules.play_randomly(&*first, &mut ChaCha::new(training.seed))?.decisions;
        let patience = decisions.saturating_mul(STUCK).max(LEAST_PATIENCE);
        let (model, games, done) = fit((&*first, opening), goal, patience, training)?;
        let (family, method) = (
            rules.family().to_owned(),
            if rules.has_secrets() {
                Method::Sample { sharpness: SHARPNESS }
            } else {
                Method::Search { budget: BUDGET }
            },
        );
        Ok(Trained { bot: TrainedBot { family, inputs: rules.input_names(), method, patience, model }, games, done })
    })
}
