//! Every kind of bot behind one trait.

mod optimal;
mod random;
mod scripted;

use std::sync::Arc;

pub use random::Random;
pub use scripted::Script;

use crate::dice::ChaCha;
use crate::rules::Game;
use crate::rules::pigs::Pigs;
use crate::rules::tiles::Tiles;
use crate::rules::yahtzee::Yahtzee;
use crate::script::{self, Fault};
use crate::solve::{Solutions, Solvable, SolveError};

/// A game that every kind of bot can play.
pub trait Seatable: script::Playable + Solvable {}

impl Seatable for Tiles {}
impl Seatable for Yahtzee {}
impl Seatable for Pigs {}

/// A player that picks moves. It sits in one seat at a time, on one thread.
pub trait Bot<G: Game> {
    /// Forgets the last game. Called before each game.
    fn begin(&mut self) {}

    /// Picks a legal move where there is more than one. `generator` is the seat's own.
    fn choose(&mut self, game: &G, state: &G::State, generator: &mut ChaCha) -> Result<G::Move, BotError>;
}

/// Why a bot gave no move.
#[derive(Debug, thiserror::Error)]
pub enum BotError {
    /// The bot is sound, but not for this game or table. At a name prompt this is a wrong input.
    #[error("{0}")]
    Unsuited(String),
    /// Its script failed, or chose a move that is not legal.
    #[error(transparent)]
    Script(#[from] Fault),
    /// The solution that it plays could not be computed after all.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// What a bot is made from. Threads share a recipe, and each builds its own bots.
#[derive(Debug, Clone)]
pub enum Recipe {
    /// Rolls a die with a side per move.
    Random,
    /// Plays the exact solution, which it finds or leaves among these.
    Optimal(Arc<Solutions>),
    /// A Rhai script.
    Script(Script),
}

impl Recipe {
    /// Whether it runs a script, which is quicker inside [`script::with_large_stack`].
    pub fn is_scripted(&self) -> bool {
        matches!(self, Self::Script(_))
    }

    /// A bot for a table of `seats`.
    pub fn build<G: Seatable>(&self, game: &Arc<G>, seats: usize) -> Result<Box<dyn Bot<G>>, BotError> {
        match self {
            Self::Optimal(solutions) => Ok(Box::new(optimal::Optimal::new(game, seats, solutions)?)),
            Self::Random => Ok(Box::new(Random)),
            Self::Script(script) => Ok(Box::new(script.build(game)?)),
        }
    }
}
