//! One position of any game, which the session, bots, the board, the referee and the Rust API all step.
//!
//! A [`Position`] says what it needs, takes a step and gives each seat its view. All else is asked of its [`Rules`].
//! Loops that must be fast do not come here: they are generic over `Game`.

mod judgement;
mod learning;
mod refereeing;
mod rules;
mod typed;
mod valuing;

use std::any::Any;
use std::sync::Arc;

use dicecup_rules::game::{Action, Need, PlayError, Throw, View};
use dicecup_rules::solve::Solvable;

pub use self::judgement::{Judgement, judge};
pub use self::learning::{Learning, Opening, ROUND_INPUT};
pub use self::refereeing::Refereeing;
pub use self::rules::Rules;
pub(crate) use self::typed::{Origin, TypedPosition};
pub use self::valuing::{Counsel, MoveValues, Patience, ValueError, Valuing, rounded};
use crate::observed::Observable;
use crate::sketch::Sketched;

/// A game that has all that the commands need: its fields, a dialogue, a picture, and a solver, which may refuse.
pub trait Playable: Observable + Sketched + Solvable {}

impl<G: Observable + Sketched + Solvable> Playable for G {}

/// What takes a position to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// A side, from 1, of the die that is needed.
    Roll(u32),
    /// A place among [`Position::moves`].
    Move(usize),
}

/// Whether anybody will hear of a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Telling {
    /// Nobody, so that no text is built and no script draws its board.
    Silent,
    /// The position keeps what the step brought about, until the next.
    Told,
}

/// A legal move.
#[derive(Debug, Clone)]
pub struct Move {
    /// As bots know it.
    pub action: Action,
    /// What it scores at once.
    pub points: i64,
}

/// A position that any thread may hold, and put in the place of one of the same game.
#[derive(Clone)]
pub struct SavedPosition(Arc<dyn Any + Send + Sync>);

/// A game's state, with its rules, on one thread.
pub trait Position: Any {
    /// What must happen next.
    fn need(&self) -> Need;
    /// From 1.
    fn round(&self) -> u32;
    /// Whose turn it is, also while dice are due.
    fn turn(&self) -> usize;
    /// How many are playing.
    fn seats(&self) -> usize;
    /// A seat's score.
    fn score(&self, seat: usize) -> i64;
    /// A seat's part of the win of a finished game.
    fn win_share(&self, seat: usize) -> f64;
    /// The dice that have yet to land, if a roll is needed.
    fn throw(&self) -> Option<Throw>;
    /// How many moves are listed.
    fn move_count(&self) -> usize;
    /// The listed moves, and then any that is legal but would only waste a bot's time.
    fn moves(&self) -> Vec<Move>;
    /// Takes the step that is needed. If the rules fail, the position is of no further use.
    fn apply(&mut self, step: Step, telling: Telling) -> Result<(), PlayError>;
    /// What a seat sees. Without one, it is the seat that must move, or else whose turn it is.
    fn view(&self, seat: Option<usize>) -> View;
    /// A copy that steps by itself.
    fn fork(&self) -> Box<dyn Position>;
    /// A copy for another thread.
    fn save(&self) -> SavedPosition;
    /// Becomes a saved position of its game.
    fn restore(&mut self, saved: &SavedPosition);
    /// What answers all other questions about it.
    fn rules(&self) -> &dyn Rules;
}

impl dyn Position {
    /// Whether more than one move is legal, listed or not.
    pub fn has_choice(&self) -> bool {
        self.move_count() > 1 || self.moves().len() > 1
    }

    /// One of its moves, as it is typed.
    pub fn spell(&self, index: usize) -> String {
        self.rules().spell(self, index)
    }

    /// The same in a few words for people.
    pub fn in_words(&self, index: usize) -> String {
        self.rules().move_in_words(self, index)
    }
}
