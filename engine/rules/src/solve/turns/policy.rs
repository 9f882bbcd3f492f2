//! Players whose way of playing is given.

use crate::game::Game;
use crate::solve::SolveError;

/// What of a position a decision depended on.
#[derive(Debug, Clone, Default)]
pub struct Reads {
    /// These properties of a bot's `game`.
    pub properties: Vec<String>,
    /// And all that the rules have, but for the round and the last roll.
    pub is_whole: bool,
}

/// What a bot does in one position.
#[derive(Debug, Clone, Default)]
pub struct Decision {
    /// The listed move's place. `None` gives each a chance.
    pub option: Option<usize>,
    /// Those chances, in a game with secrets, unless they are all the same.
    pub mix: Vec<f64>,
    /// What it depended on.
    pub reads: Reads,
    /// The work that it took, in the steps of [`crate::solve::Size`].
    pub steps: f64,
}

/// A bot that remembers nothing, and so always does the same in the same position.
pub trait Policy<G: Game> {
    /// Decides between two moves or more.
    fn decide(&mut self, state: &G::State) -> Result<Decision, SolveError>;
}

/// By seat, its bot, or `None` for best play. Empty where all play their best.
pub type Lineup<G> = [Option<Box<dyn Policy<G>>>];
