//! What a game adds to its rules so that a referee can follow it.

mod terms;

use dicecup_rules::game::Game;

pub use self::terms::{Field, Legend, Miss, MoveKind, Offer, Shape, Values};
use crate::fields::Described;

/// A position, and the step that led to it. A program may still be telling of that step.
pub struct Moment<'a, G: Game> {
    /// The position.
    pub state: &'a G::State,
    /// The one before the last die or move.
    pub before: &'a G::State,
    /// What that die or move brought about.
    pub events: &'a [G::Event],
}

/// A game whose positions can be compared with what a program prints. The defaults suit a game of single dice.
pub trait Observable: Described {
    /// What can be printed and typed.
    fn legend(&self) -> Legend {
        Legend::default()
    }

    /// Whether a throw may end a turn.
    fn has_busts(&self) -> bool {
        true
    }

    /// Describes a move.
    fn offer(&self, state: &Self::State, chosen: Self::Move) -> Offer {
        Offer { kind: self.action(state, chosen).kind.name, ..Offer::default() }
    }

    /// The moves that the last step made without asking, as there was no other. A program may still ask.
    fn skipped_offers(&self, _events: &[Self::Event]) -> Vec<Offer> {
        Vec::new()
    }

    /// Moves that a careless program might take, and that are not legal.
    fn illegal_offers(&self, _state: &Self::State) -> Vec<Offer> {
        Vec::new()
    }

    /// A good move that is quick to find. Without one, the referee takes a move that scores the most.
    fn good_move(&self, _state: &Self::State) -> Option<Self::Move> {
        None
    }

    /// What may be printed for a seat's `score`, or for a field of the [`Legend`].
    fn values(&self, moment: &Moment<Self>, _field: &str, seat: usize) -> Values {
        Values::numbers([self.score(moment.state, seat)])
    }

    /// What may be printed beside a category on a seat's card.
    fn category_points(&self, _state: &Self::State, _category: usize, _seat: usize) -> Values {
        Values::default()
    }
}
