//! Every kind of bot behind one trait.

mod random;

use std::sync::Arc;

use crate::dice::ChaCha;
use crate::rules::Game;
use crate::rules::pigs::Pigs;
use crate::rules::tiles::Tiles;
use crate::rules::yahtzee::Yahtzee;

/// A game that every kind of bot can play.
pub trait Seatable: Game + Sized {}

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
    /// The bot is sound, but not for this game or table. At a name prompt this is a wrong input,
    /// so the reason is one line that follows "That bot cannot play: ", and snapshots pin it.
    #[error("{0}")]
    Unsuited(String),
}

/// What a bot is made from. Threads share a recipe, and each builds its own bots.
#[derive(Debug, Clone)]
pub enum Recipe {
    /// Rolls a die with a side per move.
    Random,
}

impl Recipe {
    /// A bot for a table of `seats`.
    pub fn build<G: Seatable>(&self, _game: &Arc<G>, _seats: usize) -> Result<Box<dyn Bot<G>>, BotError> {
        match self {
            Self::Random => Ok(Box::new(random::Random)),
        }
    }
}
