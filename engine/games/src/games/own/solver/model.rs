//! An own game as turns. Its slots are the game's, and one more for the last roll, which only bots see.
//!
//! With one or two sides, values are for the player whose turn it is.

use std::cell::Cell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use dicecup_rules::game::{Datum, Game};
use dicecup_rules::solve::turns::{After, Cursor, Model, Point, PointId, Spent};
use dicecup_rules::solve::{Objective, SolveError};
use dicecup_script::{Fault, STEPS_PER_OPERATION};

use super::numbering::{Entry, Numbering};
use crate::games::own::advance::pass_to;
use crate::games::own::effect::{Cue, Effect, Next};
use crate::games::own::rules::OwnGame;
use crate::games::own::slots::{Field, ROUND, SEAT, number};
use crate::games::own::state::State;
use crate::games::own::steps::MAX_CHAIN;
use crate::games::own::throw::Throw;

/// The last slot before any roll. After one, it holds the throw's point and the outcome, in one number.
const NO_ROLL: Datum = Datum::Number(-1);
/// The work of finding a remembered step that follows another.
const STEPS_PER_CHAINED: f64 = 20.0;

/// Which of the slots that a game may not need are part of a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    seat: bool,
    pub round: bool,
    dice: bool,
}

impl Kept {
    /// Those that are needed whatever the steps read.
    pub fn least(game: &OwnGame, objective: Objective, has_bots: bool) -> Self {
        let round = game.blueprint().rounds.is_some();
        Self { seat: round || has_bots || objective.seats > 2, round, dice: false }
    }

    /// The same with the seat.
    pub fn with_seat(self) -> Self {
        Self { seat: true, ..self }
    }
}

pub struct OwnModel<'a> {
    game: &'a OwnGame,
    numbering: &'a mut Numbering,
    objective: Objective,
    pub kept: Kept,
    /// Where the game begins, if not at its start.
    pub origin: Option<&'a State>,
    /// What a game that neither of two sides wins is worth to seat 0 beyond a half, and whether one has been met.
    pub tilt: f64,
    pub has_met_nobody: Cell<bool>,
    /// See [`OwnGame::sides`].
    sides: usize,
    /// The slot of the last roll.
    dice: usize,
    /// The work of the steps that had run before.
    earlier_work: u64,
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
fn failed(fault: Fault) -> SolveError {
    SolveError::Failed(fault.to_string())
}

impl<'a> OwnModel<'a> {
    pub fn new(game: &'a OwnGame, numbering: &'a mut Numbering, objective: Objective, kept: Kept) -> Self {
        let dice = game.blueprint().layout.slot(Field::Personal(0), objective.seats);
        let (sides, earlier_work, has_met_nobody) =
            (game.sides(objective.seats), game.steps.work.get(), Cell::new(false));
        Self { game, numbering, objective, kept, origin: None, tilt: 0.0, has_met_nobody, sides, dice, earlier_work }
    }

    /// The point and the slots of a real position that waits for an answer.
    pub fn locate(&mut self, state: &State) -> Result<(PointId, Vec<Datum>), SolveError> {
        Ok((self.point_of(state.pending.as_ref().expect("something is pending"))?, self.slots_of(state)))
    }

    fn slots_of(&self, state: &State) -> Vec<Datum> {
        let mut slots: Vec<Datum> = state.slots.iter().cloned().chain([NO_ROLL]).collect();
        if !self.kept.seat {
            slots[SEAT] = Datum::Number(0);
        }
        if !self.kept.round {
            slots[ROUND] = Datum::Number(1);
        }
        slots
    }

    #[inline]
    fn point_of(&mut self, effect: &Rc<Effect>) -> Result<PointId, SolveError> {
        self.numbering.point(effect, |step| self.game.blueprint().name_of(step))
    }

    #[inline]
    fn entry(&self, point: PointId) -> &Entry {
        &self.numbering.entries[point as usize]
    }

    #[inline]
    fn step(&self, cue: Cue, cursor: &Cursor<Datum>) -> Result<Rc<Effect>, SolveError> {
        Ok(self.game.steps.run(cue, cursor.slots(), |slot| cursor.touch(slot)).map_err(failed)?.effect)
    }

    /// Applies an effect, and those of the steps that follow it, until a throw, a decision or the turn's end.
    fn advance(&mut self, mut effect: Rc<Effect>, cursor: &mut Cursor<Datum>) -> Result<PointId, SolveError> {
        for chained in 0.. {
            effect.writes.iter().for_each(|(slot, value)| cursor.write(*slot, value));
            let call = match &effect.next {
                Next::Call(call) => call,
                Next::Chance(_) | Next::Ask(_) | Next::AskEach(_) => break,
                Next::EndTurn(_) | Next::FirstTurn | Next::End(_) => {
                    // A graph that leaves one alone must not serve a position in which it has another value.
                    self.game.blueprint().layout.turn_slots().for_each(|slot| cursor.touch(slot));
                    for (slot, value) in self.game.blueprint().layout.turn_fields().chain([(self.dice, &NO_ROLL)]) {
                        if cursor.slots()[slot] != *value {
                            cursor.write(slot, value);
                        }
                    }
                    break;
                }
            };
            if chained == MAX_CHAIN {
                return Err(failed(self.game.steps.endless_chain(call.step, cursor.slots())));
            }
            self.numbering.spent.steps += STEPS_PER_CHAINED;
            effect = self.step(Cue::Call(call), cursor)?;
        }
        self.point_of(&effect)
    }

    /// The player who answers at a choice, in seats after the mover.
    fn asked(&self, point: PointId) -> usize {
        if let Next::Ask(question) = &self.entry(point).effect.next { question.prompt.player } else { 0 }
    }

    fn ending(&self, exit: PointId, slots: &[Datum]) -> After {
        let state = self.state_at(exit, slots);
        if self.sides == 2 && self.game.winners(&state).next().is_none() {
            self.has_met_nobody.set(true);
            return After::Over(vec![0.5 + if state.mover().is_multiple_of(2) { self.tilt } else { -self.tilt }]);
        }
        After::over(self.game, &state, Objective { seats: self.sides, ..self.objective }, state.mover())
    }
}

impl Model for OwnModel<'_> {
    type Game = OwnGame;
    type Slot = Datum;

    fn start(&self) -> Vec<Datum> {
        let first = State::before_any_step(self.game.blueprint().layout.start(self.objective.seats));
        self.slots_of(self.origin.unwrap_or(&first))
    }

    fn name_of(&self, slot: usize) -> String {
        if slot == self.dice { "dice" } else { self.game.blueprint().layout.name_of(slot) }.to_owned()
    }

    fn spent(&self) -> Spent {
        let operations = self.game.steps.work.get() - self.earlier_work;
        Spent { steps: self.numbering.spent.steps + STEPS_PER_OPERATION * operations as f64, ..self.numbering.spent }
    }

    fn keep(&mut self, slot: usize) -> bool {
        let before = self.kept;
        // The seat tells when a round ends.
        self.kept.seat |= slot == SEAT || slot == ROUND;
        self.kept.round |= slot == ROUND;
        self.kept.dice |= slot == self.dice;
        self.kept != before
    }

    fn unbounded_round(&self) -> Option<usize> {
        (self.kept.round && self.game.blueprint().rounds.is_none()).then_some(ROUND)
    }

    fn open(&mut self, is_game: bool, cursor: &mut Cursor<Datum>) -> Result<PointId, SolveError> {
        if let Some(origin) = self.origin.filter(|_| is_game) {
            // A given roll can fall in only one way.
            if let Some(roll) = origin.last_roll.0.as_ref().filter(|_| self.kept.dice) {
                cursor.write(self.dice, &Datum::Number(i64::from(self.point_of(roll)?) << 32));
            }
            return Ok(self.locate(origin)?.0);
        }
        let effect = match (is_game, &self.game.steps.setup) {
            (true, Some(setup)) => self.step(Cue::Call(setup), cursor)?,
            (true, None) => Rc::default(),
            (false, _) => self.step(Cue::Call(&self.game.steps.turn), cursor)?,
        };
        self.advance(effect, cursor)
    }

    #[inline]
    fn point(&self, point: PointId) -> Point {
        let Entry { effect, outcomes, actions } = self.entry(point);
        match &effect.next {
            Next::Chance(_) => Point::Chance { outcomes: outcomes.len() },
            Next::Ask(question) => {
                Point::Choice { options: actions.len(), is_against: !question.prompt.player.is_multiple_of(self.sides) }
            }
            Next::Call(_) => Point::Choice { options: 1, is_against: false },
            _ => Point::Exit,
        }
    }

    #[inline]
    fn land(
        &mut self,
        point: PointId,
        outcome: usize,
        cursor: &mut Cursor<Datum>,
    ) -> Result<(PointId, f64), SolveError> {
        let Entry { effect, outcomes, .. } = self.entry(point);
        let Next::Chance(throw) = &effect.next else { unreachable!("only a throw has outcomes") };
        let (settled, chance) = (&outcomes[outcome].0, outcomes[outcome].1);
        let effect = self.step(Cue::Landed(throw, settled), cursor)?;
        if self.kept.dice && matches!(throw.throw, Throw::Roll { .. }) {
            cursor.write(self.dice, &Datum::Number(i64::from(point) << 32 | outcome as i64));
        }
        // Many rolls hand the same value on. As a choice of one, its step is followed only once.
        let only_hands_on = effect.writes.is_empty() && matches!(effect.next, Next::Call(_));
        Ok((if only_hands_on { self.point_of(&effect)? } else { self.advance(effect, cursor)? }, chance))
    }

    #[inline]
    fn action(&self, point: PointId, option: usize) -> u32 {
        self.entry(point).actions[option]
    }

    #[inline]
    fn act(&mut self, action: u32, cursor: &mut Cursor<Datum>) -> Result<PointId, SolveError> {
        let effect = self.step(Cue::Call(&self.numbering.calls[action as usize]), cursor)?;
        self.advance(effect, cursor)
    }

    fn close(&self, exit: PointId, slots: &mut [Datum]) -> After {
        let (blueprint, seats) = (self.game.blueprint(), self.objective.seats);
        let player = match self.entry(exit).effect.next {
            Next::EndTurn(player) => player.unwrap_or(usize::from(seats > 1)),
            Next::FirstTurn => return After::Turn { flips: false },
            _ => return self.ending(exit, slots),
        };
        let (seat, ends_round) = pass_to(number(slots, SEAT) as usize, player, seats);
        let round = number(slots, ROUND) + i64::from(ends_round && self.kept.round);
        if blueprint.rounds.is_some_and(|rounds| round > rounds.into()) {
            return self.ending(exit, slots);
        }
        slots[SEAT].clone_from(&Datum::Number(if self.kept.seat { seat as i64 } else { 0 }));
        slots[ROUND].clone_from(&Datum::Number(round));
        blueprint.layout.rotate(&mut slots[..self.dice], player);
        After::Turn { flips: self.sides == 2 && player % 2 == 1 }
    }

    fn seat_at(&self, point: PointId, cursor: &Cursor<Datum>) -> usize {
        cursor.touch(SEAT);
        (number(cursor.slots(), SEAT) as usize + self.asked(point)) % self.objective.seats
    }

    fn state_at(&self, point: PointId, slots: &[Datum]) -> State {
        let last_roll = u64::try_from(number(slots, self.dice)).map(|roll| {
            let Entry { effect, outcomes, .. } = self.entry((roll >> 32) as PointId);
            (Some(Rc::clone(effect)), outcomes[roll as u32 as usize].0.clone())
        });
        State::waiting(slots[..self.dice].to_vec(), &self.entry(point).effect, last_roll.unwrap_or_default())
    }

    fn touch_property(&self, property: Option<&str>, point: PointId, cursor: &Cursor<Datum>) -> bool {
        let layout = &self.game.blueprint().layout;
        let touch = |slot: usize| cursor.touch(slot);
        match (property.and_then(|name| layout.find(name)), property) {
            (Some(field), _) => touch(layout.slot(field, self.asked(point))),
            (_, Some("moves" | "question" | "rules" | "family" | "seat" | "seats")) => return false,
            (_, Some("round")) => touch(ROUND),
            (_, Some("dice")) => touch(self.dice),
            (_, Some("scores" | "players" | "others")) => (layout.turn_slots().end..self.dice).for_each(touch),
            _ => (ROUND + 1..self.dice).for_each(touch),
        }
        true
    }
}
