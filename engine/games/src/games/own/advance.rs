//! Runs an own game's steps, from one roll or decision to the next.

use std::rc::Rc;
use std::sync::Arc;

use dicecup_rules::game::{Datum, Events, Game, Need, Note, Seats};
use dicecup_rules::limits::ROLLS_PER_GAME;
use dicecup_script::Fault;

use super::blueprint::MAX_SCORE;
use super::effect::{Call, Chance, Cue, Effect, Next};
use super::event::Event;
use super::log::Kind;
use super::rules::OwnGame;
use super::slots::{ROUND, SEAT, number};
use super::state::{State, chance_of};
use super::steps::{MAX_CHAIN, MAX_NOTES};
use super::throw::Throw;
use super::tree::Leaf;

/// What a step costs besides its operations, so that a game of empty steps ends too.
const STEP_OPERATIONS: u64 = 100;

/// Where the turn goes, as its seat, and whether that ends a round.
#[inline]
pub fn pass_to(mover: usize, player: usize, seats: usize) -> (usize, bool) {
    if mover + player >= seats { (mover + player - seats, true) } else { (mover + player, seats == 1) }
}

#[allow(clippy::inline_always, reason = "each caller of a step then has branches of its own to predict")]
impl OwnGame {
    /// Runs a step, and counts it against the game's limit.
    #[inline(always)]
    pub(super) fn step(&self, cue: Cue, slots: &[Datum], spent: &mut u64) -> Result<Rc<Effect>, Fault> {
        let Leaf { effect, operations } = self.steps.play(cue, slots)?;
        *spent += operations + STEP_OPERATIONS;
        if *spent > self.most_operations {
            return Err(self.steps.too_many_operations(cue.step(), slots, self.most_operations));
        }
        Ok(effect)
    }

    /// Runs a step, and those that follow it.
    pub(super) fn run_from(
        &self,
        state: &mut State,
        call: &Call,
        events: &mut impl Events<Event>,
    ) -> Result<(), Fault> {
        let effect = self.step(Cue::Call(call), &state.slots, &mut state.operations)?;
        self.advance(state, effect, events)
    }

    /// Applies an effect, and those of the steps that follow it, until a die or a decision is needed.
    #[inline(always)]
    pub(super) fn advance(
        &self,
        state: &mut State,
        mut effect: Rc<Effect>,
        events: &mut impl Events<Event>,
    ) -> Result<(), Fault> {
        let blueprint = self.blueprint();
        for chained in 0.. {
            for (slot, value) in &effect.writes {
                state.slots[*slot].clone_from(value);
            }
            for line in &effect.says {
                let filled = || line.fill(blueprint, &state.slots, state.seat_of(line.player));
                events.add(|| Event::Said(filled(), state.hearers(line)));
                if blueprint.has_secrets {
                    self.log_text(state, line);
                }
            }
            if !effect.notes.is_empty() {
                self.add_notes(state, &effect.notes)?;
            }
            let call = match &effect.next {
                Next::Chance(chance) => {
                    self.await_throw(state, chance)?;
                    break;
                }
                Next::Ask(question) => {
                    let seat = state.seat_of(question.prompt.player);
                    // With secrets, a forced move must look like any other.
                    let ([only], false) = (&question.options[..], blueprint.has_secrets) else {
                        state.need = Need::Move { seat };
                        self.show_board(state, events)?;
                        break;
                    };
                    let prompt = || question.prompt.fill(blueprint, &state.slots, seat);
                    events.add(|| Event::OnlyOption { prompt: prompt(), question: question.clone() });
                    &only.call
                }
                Next::AskEach(questions) => {
                    state.need = Need::Move { seat: state.seat_of(questions[0].prompt.player) };
                    self.show_board(state, events)?;
                    break;
                }
                Next::Call(call) => {
                    if state.is_in_setup && call.step == self.steps.turn.step {
                        self.announce_turn(state, events);
                    }
                    call
                }
                Next::EndTurn(player) if !self.pass_turn(state, *player) => break,
                Next::EndTurn(_) | Next::FirstTurn => {
                    blueprint.layout.reset_turn(&mut state.slots);
                    self.announce_turn(state, events);
                    if blueprint.has_secrets {
                        self.log_turn(state);
                    }
                    &self.steps.turn
                }
                Next::End(_) => {
                    state.need = Need::Over;
                    break;
                }
            };
            if chained == MAX_CHAIN {
                return Err(self.steps.endless_chain(call.step, &state.slots));
            }
            effect = self.step(Cue::Call(call), &state.slots, &mut state.operations)?;
        }
        state.pending = Some(effect);
        if blueprint.has_secrets { self.log_wait(state) } else { Ok(()) }
    }

    #[inline(never)]
    fn add_notes(&self, state: &mut State, notes: &[Note]) -> Result<(), Fault> {
        let all = Arc::make_mut(state.notes.get_or_insert_default());
        for (name, count) in notes {
            match all.iter_mut().find(|(known, _)| known == name) {
                Some((_, sum)) => *sum = (*sum + count).clamp(-MAX_SCORE, MAX_SCORE),
                None => all.push((Arc::clone(name), *count)),
            }
        }
        if all.len() > MAX_NOTES { Err(self.steps.too_many_notes(&state.slots)) } else { Ok(()) }
    }

    /// Lands the whole throw that is waited for, on these settled places.
    pub(super) fn land(&self, state: &mut State, settled: Vec<u32>) -> Result<(), Fault> {
        state.landed = settled;
        self.follow_throw(state, &mut ())
    }

    /// Goes on from a throw that has settled.
    #[inline(always)]
    pub(super) fn follow_throw(&self, state: &mut State, events: &mut impl Events<Event>) -> Result<(), Fault> {
        let Some(chance @ Chance { throw, .. }) = chance_of(state.pending.as_ref()) else { return Ok(()) };
        let (faces, is_roll) = (|| throw.faces(&state.landed), matches!(throw, Throw::Roll { .. }));
        events.add(|| Event::Landed {
            seat: state.thrower(),
            throw: throw.clone(),
            faces: faces(),
            viewers: state.viewers(),
        });
        let effect = self.step(Cue::Landed(chance, &state.landed), &state.slots, &mut state.operations)?;
        if self.blueprint().has_secrets {
            let (kind, faces) = (if is_roll { Kind::Roll } else { Kind::Draw }, throw.faces(&state.landed));
            state.log_occurrence(kind, state.thrower(), faces, state.viewers(), true);
        } else if is_roll {
            state.last_roll.0 = state.pending.take();
            std::mem::swap(&mut state.last_roll.1, &mut state.landed);
        }
        state.landed.clear();
        self.advance(state, effect, events)
    }

    #[inline(always)]
    fn await_throw(&self, state: &mut State, chance: &Chance) -> Result<(), Fault> {
        state.need = Need::Roll { sides: chance.throw.sides(0) };
        state.rolls += chance.throw.len() as u32;
        if state.rolls > ROLLS_PER_GAME {
            return Err(self.steps.too_many_rolls(chance.step, &state.slots));
        }
        Ok(())
    }

    /// Gives the turn to a player, unless that would begin a round after the last.
    #[inline(always)]
    fn pass_turn(&self, state: &mut State, player: Option<usize>) -> bool {
        let player = player.unwrap_or(usize::from(state.seats() > 1));
        let (seat, ends_round) = pass_to(state.mover(), player, state.seats());
        let round = number(&state.slots, ROUND) + i64::from(ends_round);
        if self.blueprint().rounds.is_some_and(|rounds| round > rounds.into()) {
            state.need = Need::Over;
            return false;
        }
        state.slots[SEAT].clone_from(&Datum::Number(seat as i64));
        state.slots[ROUND].clone_from(&Datum::Number(round));
        self.blueprint().layout.rotate(&mut state.slots, player);
        true
    }

    #[inline]
    pub(super) fn announce_turn(&self, state: &mut State, events: &mut impl Events<Event>) {
        if state.is_in_setup {
            state.starter = state.mover();
        }
        (state.is_in_setup, state.last_roll.0) = (false, None);
        events.add(|| Event::TurnBegan {
            seat: state.mover(),
            round: self.round(state),
            scores: self.scores(state).collect(),
        });
    }

    /// The board is drawn only if somebody wants the event.
    #[inline]
    pub(super) fn show_board(&self, state: &State, events: &mut impl Events<Event>) -> Result<(), Fault> {
        let mut result = Ok(());
        events.add(|| {
            let viewer = Some(self.seat_to_move(state)).filter(|_| self.has_secrets());
            let text = self.steps.interpreter.board(&state.slots, viewer.map(|seat| self.onlooker(state, seat)));
            let text = text.map_err(|fault| result = Err(self.steps.with_position(fault, &state.slots)));
            Event::Board(text.unwrap_or_default(), viewer.map_or(Seats::ALL, |seat| [seat].into_iter().collect()))
        });
        result
    }
}
