//! The trait of every kind of bot.

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Game, PlayError};
use dicecup_rules::solve::SolveError;
use dicecup_script::Fault;

/// A player that picks moves. It sits in one seat at a time, on one thread.
pub trait Bot<G: Game> {
    /// Forgets the last game. Called before each game.
    fn begin(&mut self) {}

    /// Learns that its game began from a given position, which play need not reach.
    fn expect_any_position(&mut self) {}

    /// The names that its parameters may have.
    fn constants(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether it has used up what it may spend on one game.
    fn is_spent(&self) -> bool {
        false
    }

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
    /// Its program or Rust function failed, or chose no move.
    #[error("{0}")]
    Program(String),
    /// The solution that it plays could not be computed after all.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The game has failed while the bot was learning it, or trying a move.
    #[error(transparent)]
    Play(#[from] PlayError),
}
