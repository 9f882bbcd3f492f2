//! A position in an own game.

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use dicecup_rules::game::{Copier, Datum, Need, Note, Seats};

use super::effect::{Chance, Effect, Next, Question};
use super::log::Log;
use super::slots::{SEAT, SEATS, number};

/// A position.
#[derive(Debug, Clone, PartialEq)]
pub struct State {
    /// See [`super::slots`].
    pub slots: Vec<Datum>,
    pub need: Need,
    /// The effect that asked for the throw or the decision, or that ended the game.
    pub pending: Option<Rc<Effect>>,
    /// See [`super::throw`]. While each of several players is asked, it has the places of their answers so far.
    pub landed: Vec<u32>,
    /// The effect that asked for this turn's last roll, and how that settled.
    pub last_roll: (Option<Rc<Effect>>, Vec<u32>),
    pub is_in_setup: bool,
    /// The seat that had the first turn.
    pub starter: usize,
    pub rolls: u32,
    pub operations: u64,
    pub notes: Option<Arc<Vec<Note>>>,
    /// Empty unless the game has secrets.
    pub log: Log,
}

impl State {
    /// The position in which no step has run yet.
    pub fn before_any_step(slots: Vec<Datum>) -> Self {
        let (landed, last_roll) = Default::default();
        Self {
            slots,
            need: Need::Over,
            pending: None,
            landed,
            last_roll,
            is_in_setup: true,
            starter: 0,
            rolls: 0,
            operations: 0,
            notes: None,
            log: Log::default(),
        }
    }

    /// The position in which `effect` has asked a question, or in which the game is over.
    pub fn waiting(slots: Vec<Datum>, effect: &Rc<Effect>, last_roll: (Option<Rc<Effect>>, Vec<u32>)) -> Self {
        let mut state =
            Self { pending: Some(Rc::clone(effect)), last_roll, is_in_setup: false, ..Self::before_any_step(slots) };
        if let Next::Ask(question) = &effect.next {
            state.need = Need::Move { seat: state.seat_of(question.prompt.player) };
        }
        state
    }

    /// Whose turn it is.
    #[inline]
    pub fn mover(&self) -> usize {
        number(&self.slots, SEAT) as usize
    }

    #[inline]
    pub fn seats(&self) -> usize {
        number(&self.slots, SEATS) as usize
    }

    /// The seat of the player so many seats after the mover.
    #[inline]
    pub fn seat_of(&self, player: usize) -> usize {
        let seat = self.mover() + player;
        if seat >= self.seats() { seat - self.seats() } else { seat }
    }

    /// Who sees the result of the throw or the question that is waited for.
    pub fn viewers(&self) -> Seats {
        let (Some(players), asked) =
            (self.pending.as_ref().and_then(|effect| effect.seen_by.as_deref()), self.question())
        else {
            return Seats::ALL;
        };
        players
            .iter()
            .chain(asked.map(|question| &question.prompt.player))
            .map(|&player| self.seat_of(player))
            .collect()
    }

    /// Who makes the throw that is waited for. One that a single player sees is theirs.
    pub fn thrower(&self) -> usize {
        match self.pending.as_ref().and_then(|effect| effect.seen_by.as_deref()) {
            Some(&[only]) => self.seat_of(only),
            _ => self.mover(),
        }
    }

    /// How many seats after the mover a seat is.
    #[inline]
    pub fn player_in(&self, seat: usize) -> usize {
        (if seat < self.mover() { seat + self.seats() } else { seat }) - self.mover()
    }

    /// The question that waits for an answer.
    #[inline]
    pub fn question(&self) -> Option<&Question> {
        match &self.pending.as_ref()?.next {
            Next::Ask(question) => Some(question),
            Next::AskEach(questions) => questions.get(self.landed.len()),
            _ => None,
        }
    }

    /// Its effects are copied whole, since they belong to this thread's tree.
    pub fn copier(&self) -> Copier<Self> {
        let Self { slots, need, pending, landed, last_roll, is_in_setup, starter, rolls, operations, notes, log } =
            self.clone();
        let (thrown, settled) = last_roll;
        let effects = Mutex::new([pending, thrown].map(|effect| effect.map(|effect| effect.without_roots())));
        Box::new(move || {
            let [pending, thrown] =
                effects.lock().unwrap_or_else(PoisonError::into_inner).clone().map(|effect| effect.map(Rc::new));
            let (slots, landed, last_roll) = (slots.clone(), landed.clone(), (thrown, settled.clone()));
            let (notes, log) = (notes.clone(), log.clone());
            Self { slots, need, pending, landed, last_roll, is_in_setup, starter, rolls, operations, notes, log }
        })
    }

    /// All that two runs of one game must agree on.
    #[cfg(test)]
    pub fn summary(&self) -> String {
        format!("{:?}", (&self.slots, self.need, &self.landed, self.last_roll(), self.rolls, self.question()))
    }

    /// The faces of this turn's last roll.
    pub fn last_roll(&self) -> Datum {
        let (effect, settled) = &self.last_roll;
        chance_of(effect.as_ref()).map_or_else(|| Datum::List(Arc::default()), |chance| chance.throw.faces(settled))
    }
}

#[inline]
pub fn chance_of(effect: Option<&Rc<Effect>>) -> Option<&Chance> {
    if let Next::Chance(chance) = &effect?.next { Some(chance) } else { None }
}
