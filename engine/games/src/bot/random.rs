//! The bot `random`.

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::Game;
use dicecup_rules::solve::SolveError;
use dicecup_rules::solve::turns::{Decision, Policy};

use super::{Bot, BotError};

/// Gives each listed move the same chance.
pub struct Random;

impl<G: Game> Bot<G> for Random {
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "it is most of a simulation of random play")]
    fn choose(&mut self, game: &G, state: &G::State, generator: &mut ChaCha) -> Result<G::Move, BotError> {
        Ok(game.nth_move(state, generator.index(game.move_count(state))))
    }
}

impl<G: Game> Policy<G> for Random {
    fn decide(&mut self, _state: &G::State) -> Result<Decision, SolveError> {
        Ok(Decision::default())
    }
}
