//! A position as the referee holds it. It never changes: a die or a move gives a new one.

use std::cell::OnceCell;
use std::rc::Rc;

use dicecup_games::definition::Instance;
use dicecup_games::observed::{Offer, Values};
use dicecup_games::position::{Position, Step, Telling};
use dicecup_rules::game::{Need, PlayError, Throw, ThrowKind, View};

use super::throw::ListedThrow;

type Next = Result<Rc<Observed>, PlayError>;

/// A position, and the one before its last step, which a program may still be telling of.
pub struct Observed {
    position: Rc<dyn Position>,
    before: Rc<dyn Position>,
    throw: Option<Throw>,
    view: OnceCell<View>,
    offers: OnceCell<Vec<Offer>>,
}

impl Observed {
    /// The position before the first die that a program shows. Seat 0 begins.
    pub fn start(game: &dyn Instance, seats: usize) -> Next {
        let mut position = game.first_position(seats, Telling::Silent)?;
        if position.throw().is_some_and(|throw| throw.kind == ThrowKind::Starter) {
            position.apply(Step::Roll(1), Telling::Silent)?;
        }
        let position: Rc<dyn Position> = position.into();
        Ok(Self::new(Rc::clone(&position), position))
    }

    fn new(before: Rc<dyn Position>, position: Rc<dyn Position>) -> Rc<Self> {
        Rc::new(Self { throw: position.throw(), position, before, view: OnceCell::new(), offers: OnceCell::new() })
    }

    /// The position after a step. A move is a place among the offers.
    pub fn after(&self, step: Step) -> Next {
        let mut next = self.position.fork();
        next.apply(step, Telling::Told)?;
        Ok(Self::new(Rc::clone(&self.position), next.into()))
    }

    pub fn need(&self) -> Need {
        self.position.need()
    }

    pub fn view(&self) -> &View {
        self.view.get_or_init(|| self.position.view(None))
    }

    /// How many dice of this throw have yet to land.
    pub fn dice_due(&self) -> usize {
        self.throw.as_ref().map_or(0, |throw| throw.dice.len())
    }

    /// Those dice, unless they have too many faces to list.
    pub fn throw(&self) -> Option<ListedThrow> {
        ListedThrow::new(self.throw.as_ref()?)
    }

    /// A side of the needed die that shows a face.
    pub fn side_showing(&self, face: &str) -> Option<u32> {
        self.throw.as_ref()?.dice[0].side_showing(face)
    }

    pub fn has_busts(&self) -> bool {
        self.position.rules().has_busts()
    }

    pub fn move_count(&self) -> usize {
        self.position.move_count()
    }

    /// The listed moves, and then the unlisted one.
    pub fn offers(&self) -> &[Offer] {
        self.offers.get_or_init(|| self.position.rules().offers(&*self.position))
    }

    pub fn merits(&self) -> Vec<i64> {
        self.position.rules().merits(&*self.position)
    }

    pub fn skipped_offers(&self) -> Vec<Offer> {
        self.position.rules().skipped_offers(&*self.position)
    }

    pub fn illegal_offers(&self) -> Vec<Offer> {
        self.position.rules().illegal_offers(&*self.position)
    }

    pub fn values(&self, field: &str, seat: usize) -> Values {
        self.position.rules().values(&*self.before, &*self.position, field, seat)
    }

    pub fn category_points(&self, category: usize, seat: usize) -> Values {
        self.position.rules().category_points(&*self.position, category, seat)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.position.rules().are_same(&*self.position, &*other.position)
    }
}
