//! What a game adds to its rules so that a referee can follow it.

use super::terms::{Legend, Offer, Values};
use super::throw::{Die, Throw};
use crate::bot::scripted::Scriptable;
use crate::game::{Game, Need};

/// A position, and the step that led to it. A program may still be telling of that step.
pub struct Moment<G: Game> {
    /// The position.
    pub state: G::State,
    /// The one before the last die or move.
    pub before: G::State,
    /// What that die or move brought about.
    pub events: Vec<G::Event>,
}

/// A game whose positions can be compared with what a program prints. The defaults suit a game of single dice.
pub trait Observable: Scriptable {
    /// What can be printed and typed.
    fn legend(&self) -> Legend {
        Legend::default()
    }

    /// Makes the rolls that no program shows as dice, so that seat 0 begins.
    fn skip_opening(&self, _state: &mut Self::State) {}

    /// Whose turn it is, also while dice are due.
    fn turn(&self, state: &Self::State) -> usize {
        self.seat_to_move(state)
    }

    /// How many dice of this throw have yet to land.
    fn dice_due(&self, _state: &Self::State) -> usize {
        1
    }

    /// The dice of the throw that is due, before any of them has landed, unless they have too many faces to list.
    fn throw(&self, state: &Self::State) -> Option<Throw> {
        let Need::Roll { sides } = self.need(state) else { return None };
        Some(Throw::of(Die::numbered(sides)?, self.dice_due(state)))
    }

    /// Whether a throw may end a turn.
    fn has_busts(&self) -> bool {
        true
    }

    /// A side of the needed die that shows a face.
    fn side_showing(&self, state: &Self::State, face: &str) -> Option<u32> {
        let Need::Roll { sides } = self.need(state) else { return None };
        face.parse().ok().filter(|side| (1..=sides).contains(side))
    }

    /// Describes a move.
    fn offer(&self, state: &Self::State, chosen: Self::Move) -> Offer {
        Offer { kind: self.action(state, chosen).kind.name, ..Offer::default() }
    }

    /// The moves that the last step made without asking, as there was no other. A program may still ask.
    fn skipped_offers(&self, _moment: &Moment<Self>) -> Vec<Offer> {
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
        Values::numbers([self.score(&moment.state, seat)])
    }

    /// What may be printed beside a category on a seat's card.
    fn category_points(&self, _state: &Self::State, _category: usize, _seat: usize) -> Values {
        Values::default()
    }
}
