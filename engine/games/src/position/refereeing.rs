//! What a referee asks about a position.

use super::{Origin, Playable, Position, TypedPosition};
use crate::observed::{Legend, Moment, Offer, Values};

/// Rules that a referee can follow. Methods without a comment are those of [`crate::observed::Observable`].
pub trait Refereeing {
    fn legend(&self) -> Legend;
    fn has_busts(&self) -> bool;
    fn skipped_offers(&self, position: &dyn Position) -> Vec<Offer>;
    fn illegal_offers(&self, position: &dyn Position) -> Vec<Offer>;
    fn values(&self, before: &dyn Position, position: &dyn Position, field: &str, seat: usize) -> Values;
    fn category_points(&self, position: &dyn Position, category: usize, seat: usize) -> Values;

    /// One for each of [`Position::moves`].
    fn offers(&self, position: &dyn Position) -> Vec<Offer>;

    /// How good each of those is. Only their order counts.
    fn merits(&self, position: &dyn Position) -> Vec<i64>;

    /// Whether two positions are equal, however they were reached.
    fn are_same(&self, one: &dyn Position, other: &dyn Position) -> bool;
}

impl<G: Playable> Refereeing for Origin<G> {
    fn legend(&self) -> Legend {
        self.game.legend()
    }

    fn has_busts(&self) -> bool {
        self.game.has_busts()
    }

    fn skipped_offers(&self, position: &dyn Position) -> Vec<Offer> {
        self.game.skipped_offers(&TypedPosition::<G>::of(position).events)
    }

    fn illegal_offers(&self, position: &dyn Position) -> Vec<Offer> {
        self.game.illegal_offers(Self::state(position))
    }

    fn values(&self, before: &dyn Position, position: &dyn Position, field: &str, seat: usize) -> Values {
        let (TypedPosition { state, events, .. }, before) = (TypedPosition::<G>::of(position), Self::state(before));
        if field == "round" {
            return Values::numbers([self.game.round(state), self.game.round(before)]);
        }
        self.game.values(&Moment { state, before, events }, field, seat)
    }

    fn category_points(&self, position: &dyn Position, category: usize, seat: usize) -> Values {
        self.game.category_points(Self::state(position), category, seat)
    }

    fn offers(&self, position: &dyn Position) -> Vec<Offer> {
        let state = Self::state(position);
        self.game.legal_moves(state).map(|legal| self.game.offer(state, legal)).collect()
    }

    fn merits(&self, position: &dyn Position) -> Vec<i64> {
        let (state, good) = (Self::state(position), self.game.good_move(Self::state(position)));
        let merit = |legal: G::Move| if Some(legal) == good { i64::MAX } else { self.game.move_points(state, legal) };
        self.game.legal_moves(state).map(merit).collect()
    }

    fn are_same(&self, one: &dyn Position, other: &dyn Position) -> bool {
        Self::state(one) == Self::state(other)
    }
}
