//! What the solver must be told about a game.

use std::cell::Cell;
use std::fmt::Display;
use std::hash::Hash;

use crate::game::Game;
use crate::solve::{Goal, Objective, SolveError};

/// A model's number for something that a turn waits for. Equal ones on equal slots have one future.
pub type PointId = u32;

/// What a turn waits for.
#[derive(Debug, Clone, Copy)]
pub enum Point {
    /// A throw.
    Chance {
        /// How many results it has.
        outcomes: usize,
    },
    /// A decision.
    Choice {
        /// How many moves are listed.
        options: usize,
        /// Whether the one who decides wants the value to be low.
        is_against: bool,
    },
    /// Nothing: the turn is over.
    Exit,
}

/// What follows a turn.
pub enum After {
    /// Another turn.
    Turn {
        /// Whether its value is the other player's chance.
        flips: bool,
    },
    /// The end. One or two seats have one value, where more is better; more seats have one each.
    Over(Vec<f64>),
}

impl After {
    /// The end of a finished game. Of one or two seats, the value is that of `seat`.
    pub fn over<G: Game>(game: &G, state: &G::State, objective: Objective, seat: usize) -> Self {
        Self::Over(match objective {
            Objective { goal: Goal::Score, .. } => vec![Goal::Score.merit(game.ranking(), game.score(state, 0) as f64)],
            Objective { seats: ..=2, .. } => vec![game.win_share(state, seat)],
            Objective { seats, .. } => (0..seats).map(|seat| game.win_share(state, seat)).collect(),
        })
    }
}

/// What a model has used itself, in the units of [`crate::solve::Size`].
#[derive(Debug, Clone, Copy, Default)]
pub struct Spent {
    /// Work.
    pub steps: f64,
    /// Memory.
    pub bytes: usize,
}

/// The slots on their way from one point to the next. They are copied only once one is written.
pub struct Cursor<'a, S> {
    before: &'a [S],
    after: &'a mut Vec<S>,
    pub(super) is_written: bool,
    touched: &'a [Cell<bool>],
}

impl<'a, S: Clone> Cursor<'a, S> {
    #[inline]
    pub(super) fn new(before: &'a [S], after: &'a mut Vec<S>, touched: &'a [Cell<bool>]) -> Self {
        Self { before, after, is_written: false, touched }
    }

    /// All slots. Whatever matters of them must be passed to [`Cursor::touch`].
    #[inline]
    pub fn slots(&self) -> &[S] {
        if self.is_written { self.after } else { self.before }
    }

    /// Notes that the turn depends on a slot.
    #[inline]
    pub fn touch(&self, slot: usize) {
        self.touched[slot].set(true);
    }

    /// Changes a slot, which touches it.
    #[inline]
    pub fn write(&mut self, slot: usize, value: &S) {
        if !std::mem::replace(&mut self.is_written, true) {
            self.before.clone_into(self.after);
        }
        self.touch(slot);
        self.after[slot].clone_from(value);
    }
}

/// A game at one table, as turns. A turn may end wherever a value is worth storing.
pub trait Model {
    /// The rules.
    type Game: Game;
    /// One part of a position.
    type Slot: Clone + Ord + Hash + Display;

    /// The slots before anything has happened.
    fn start(&self) -> Vec<Self::Slot>;
    /// What the author of the game calls a slot.
    fn name_of(&self, slot: usize) -> String;
    /// What it has used so far.
    fn spent(&self) -> Spent;

    /// Some slots, like the round, stay at their first value unless something depends on them.
    /// This says that something does, and returns whether that is news.
    fn keep(&mut self, slot: usize) -> bool;

    /// The slot of the round, if that is kept and the rules set no last one.
    fn unbounded_round(&self) -> Option<usize> {
        None
    }

    /// Goes from the start of a turn, or of the whole game, to the first point.
    fn open(&mut self, is_game: bool, cursor: &mut Cursor<Self::Slot>) -> Result<PointId, SolveError>;
    /// What a point is.
    fn point(&self, point: PointId) -> Point;
    /// Goes on from one result of a throw, and also gives that result's chance.
    fn land(
        &mut self,
        point: PointId,
        outcome: usize,
        cursor: &mut Cursor<Self::Slot>,
    ) -> Result<(PointId, f64), SolveError>;
    /// A number for what an option does, which options of other points may share.
    fn action(&self, point: PointId, option: usize) -> u32;
    /// Goes on from an option.
    fn act(&mut self, action: u32, cursor: &mut Cursor<Self::Slot>) -> Result<PointId, SolveError>;
    /// Turns the slots at an exit into those of the next turn.
    fn close(&self, exit: PointId, slots: &mut [Self::Slot]) -> After;

    /// The seat that decides at a choice.
    fn seat_at(&self, point: PointId, cursor: &Cursor<Self::Slot>) -> usize;
    /// The game's own state at a choice, for a bot.
    fn state_at(&self, point: PointId, slots: &[Self::Slot]) -> <Self::Game as Game>::State;
    /// Touches the slots behind one property of a bot's `game`, or else behind all but `round` and `dice`.
    /// Returns whether there are any.
    fn touch_property(&self, property: Option<&str>, point: PointId, cursor: &Cursor<Self::Slot>) -> bool;
}
