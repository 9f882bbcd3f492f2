//! A position of any game, which never changes: a die or a move gives a new one.

use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use super::observable::{Moment, Observable};
use super::terms::{Legend, Offer, Values};
use super::throw::Throw;
use crate::game::{Need, PlayError};

type Next = Result<Rc<dyn Observer>, PlayError>;

/// A position. Methods without a comment are those of [`Observable`] and [`crate::game::Game`].
pub trait Observer: Any {
    fn legend(&self) -> Legend;
    fn need(&self) -> Need;
    fn turn(&self) -> usize;
    fn round(&self) -> u32;
    fn scores(&self) -> Vec<i64>;
    fn winners(&self) -> Vec<usize>;
    fn dice_due(&self) -> usize;
    fn throw(&self) -> Option<Throw>;
    fn has_busts(&self) -> bool;
    fn side_showing(&self, face: &str) -> Option<u32>;
    fn move_count(&self) -> usize;
    fn skipped_offers(&self) -> Vec<Offer>;
    fn illegal_offers(&self) -> Vec<Offer>;
    fn values(&self, field: &str, seat: usize) -> Values;
    fn category_points(&self, category: usize, seat: usize) -> Values;

    /// The listed moves, and then the unlisted one.
    fn offers(&self) -> &[Offer];

    /// How good each of the offers is. Only their order counts.
    fn merits(&self) -> Vec<i64>;

    /// The position after a die.
    fn after_roll(&self, side: u32) -> Next;

    /// The position after the move at this place among the offers.
    fn after_move(&self, place: usize) -> Next;

    /// Whether two positions of one game are equal, however they were reached.
    fn is_same_as(&self, other: &dyn Observer) -> bool;
}

struct Position<G: Observable> {
    game: Arc<G>,
    moment: Moment<G>,
    offers: OnceCell<Vec<Offer>>,
}

/// The position before the first die that a program shows.
pub fn start<G: Observable>(game: &Arc<G>, seats: usize) -> Next {
    let mut state = game.start(seats, &mut ()).map_err(Into::into)?;
    game.skip_opening(&mut state);
    let moment = Moment { before: state.clone(), state, events: Vec::new() };
    Ok(Rc::new(Position { game: Arc::clone(game), moment, offers: OnceCell::new() }))
}

impl<G: Observable> Position<G> {
    fn state(&self) -> &G::State {
        &self.moment.state
    }

    fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.game.moves(self.state()).chain(self.game.unlisted_move(self.state()))
    }

    fn after(&self, step: impl FnOnce(&mut G::State, &mut Vec<G::Event>) -> Result<(), G::Error>) -> Next {
        let mut moment = Moment { state: self.state().clone(), before: self.state().clone(), events: Vec::new() };
        step(&mut moment.state, &mut moment.events).map_err(Into::into)?;
        Ok(Rc::new(Self { game: Arc::clone(&self.game), moment, offers: OnceCell::new() }))
    }
}

impl<G: Observable> Observer for Position<G> {
    fn legend(&self) -> Legend {
        self.game.legend()
    }

    fn need(&self) -> Need {
        self.game.need(self.state())
    }

    fn turn(&self) -> usize {
        self.game.turn(self.state())
    }

    fn round(&self) -> u32 {
        self.game.round(self.state())
    }

    fn scores(&self) -> Vec<i64> {
        self.game.scores(self.state()).collect()
    }

    fn winners(&self) -> Vec<usize> {
        self.game.winners(self.state()).collect()
    }

    fn dice_due(&self) -> usize {
        self.game.dice_due(self.state())
    }

    fn throw(&self) -> Option<Throw> {
        self.game.throw(self.state())
    }

    fn has_busts(&self) -> bool {
        self.game.has_busts()
    }

    fn side_showing(&self, face: &str) -> Option<u32> {
        self.game.side_showing(self.state(), face)
    }

    fn move_count(&self) -> usize {
        self.game.move_count(self.state())
    }

    fn skipped_offers(&self) -> Vec<Offer> {
        self.game.skipped_offers(&self.moment)
    }

    fn illegal_offers(&self) -> Vec<Offer> {
        self.game.illegal_offers(self.state())
    }

    fn values(&self, field: &str, seat: usize) -> Values {
        if field == "round" {
            return Values::numbers([self.round(), self.game.round(&self.moment.before)]);
        }
        self.game.values(&self.moment, field, seat)
    }

    fn category_points(&self, category: usize, seat: usize) -> Values {
        self.game.category_points(self.state(), category, seat)
    }

    fn offers(&self) -> &[Offer] {
        self.offers.get_or_init(|| self.moves().map(|chosen| self.game.offer(self.state(), chosen)).collect())
    }

    fn merits(&self) -> Vec<i64> {
        let good = self.game.good_move(self.state());
        let merit = |chosen| if Some(chosen) == good { i64::MAX } else { self.game.move_points(self.state(), chosen) };
        self.moves().map(merit).collect()
    }

    fn after_roll(&self, side: u32) -> Next {
        self.after(|state, events| self.game.roll(state, side, events))
    }

    fn after_move(&self, place: usize) -> Next {
        self.after(|state, events| {
            self.moves().nth(place).map_or(Ok(()), |chosen| self.game.play(state, chosen, events))
        })
    }

    fn is_same_as(&self, other: &dyn Observer) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| other.state() == self.state())
    }
}
