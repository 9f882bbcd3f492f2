//! How an own game goes from one position to the next.

use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use dicecup_rules::game::{self, Copier, Datum, Events, Game, ListedSetting, Need, Note, Ranking, Seats};
use dicecup_rules::limits::ROLLS_PER_GAME;
use dicecup_script::{Allowance, Fault};

use super::blueprint::{Blueprint, MAX_SCORE, MAX_SIDES};
use super::effect::{Call, Chance, Cue, Effect, Next, Question};
use super::log::Kind;
use super::slots::{ROUND, SEAT, number};
use super::state::{State, chance_of};
use super::steps::{MAX_CHAIN, MAX_NOTES, Steps};
use super::template::Filled;
use super::throw::Throw;
use super::tree::Leaf;
use crate::definition::ScriptRequest;

/// What a step costs besides its operations, so that a game of empty steps ends too.
const STEP_OPERATIONS: u64 = 100;
/// The least that the steps of one game may take together, however small the budget of one step.
const GAME_OPERATIONS: u64 = 1_000_000_000;
const STEP_BUDGETS_PER_GAME: u64 = 20;

/// What the threads that play a game share.
pub struct SharedRules {
    pub blueprint: Arc<Blueprint>,
    /// How to load it again.
    pub request: ScriptRequest,
    pub allowance: Arc<Allowance>,
}

impl PartialEq for SharedRules {
    fn eq(&self, other: &Self) -> bool {
        self.request.source == other.request.source && self.blueprint == other.blueprint
    }
}

impl fmt::Debug for SharedRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.request.source.name())
    }
}

/// An own game on one thread.
pub struct OwnGame {
    pub rules: Arc<SharedRules>,
    pub steps: Steps,
    /// By step.
    pub step_names: Vec<Datum>,
    most_operations: u64,
}

impl fmt::Debug for OwnGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.fmt(f)
    }
}

/// What a dialogue must tell.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    TurnBegan {
        seat: usize,
        round: u32,
        scores: Vec<i64>,
    },
    Landed {
        seat: usize,
        throw: Throw,
        faces: Datum,
        viewers: Seats,
    },
    /// A text, with who is told.
    Said(Filled, Seats),
    /// A question was answered, in a game with secrets.
    Chose {
        seat: usize,
        value: Datum,
        viewers: Seats,
    },
    /// An answer to `ask_each` is shown.
    Revealed {
        seat: usize,
        value: Datum,
    },
    /// A question had one option, which was taken.
    OnlyOption {
        prompt: Filled,
        question: Question,
    },
    /// The text of `board`, before a question, with who may see it.
    Board(String, Seats),
}

/// Where the turn goes, as its seat, and whether that ends a round.
#[inline]
pub fn pass_to(mover: usize, player: usize, seats: usize) -> (usize, bool) {
    if mover + player >= seats { (mover + player - seats, true) } else { (mover + player, seats == 1) }
}

#[allow(clippy::inline_always, reason = "each caller of a step then has branches of its own to predict")]
impl OwnGame {
    #[expect(clippy::arc_with_non_send_sync, reason = "generic code holds every game in an `Arc`")]
    pub fn new(rules: &Arc<SharedRules>, steps: Steps) -> Arc<Self> {
        let most_operations =
            rules.request.options.max_operations.saturating_mul(STEP_BUDGETS_PER_GAME).max(GAME_OPERATIONS);
        let step_names = steps.blueprint.functions.iter().map(|(name, _)| Datum::Word(name.as_str().into())).collect();
        Arc::new(Self { rules: Arc::clone(rules), steps, step_names, most_operations })
    }

    #[inline]
    pub fn blueprint(&self) -> &Blueprint {
        &self.steps.blueprint
    }

    /// Runs a step, and counts it against the game's limit.
    #[inline(always)]
    fn step(&self, cue: Cue, slots: &[Datum], spent: &mut u64) -> Result<Rc<Effect>, Fault> {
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
    fn advance(&self, state: &mut State, mut effect: Rc<Effect>, events: &mut impl Events<Event>) -> Result<(), Fault> {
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
    fn follow_throw(&self, state: &mut State, events: &mut impl Events<Event>) -> Result<(), Fault> {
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
            state.log_sight(kind, state.thrower(), faces, state.viewers(), true);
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
    fn show_board(&self, state: &State, events: &mut impl Events<Event>) -> Result<(), Fault> {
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

#[allow(clippy::inline_always, reason = "a simulation then keeps the state in registers")]
impl Game for OwnGame {
    type State = State;
    /// An option's place.
    type Move = usize;
    type Refusal = ();
    type Event = Event;
    type Error = Fault;

    const FAMILY: &'static str = "own";
    const IS_SCRIPTED: bool = true;

    fn listed_settings(&self) -> Vec<ListedSetting> {
        self.blueprint().settings.clone()
    }

    fn seats(&self) -> RangeInclusive<usize> {
        self.blueprint().seats.clone()
    }

    fn most_sides(&self) -> u32 {
        MAX_SIDES
    }

    fn ranking(&self) -> Ranking {
        self.blueprint().ranking
    }

    fn start(&self, seats: usize, events: &mut impl Events<Event>) -> Result<State, Fault> {
        let mut state = State::before_any_step(self.blueprint().layout.start(seats));
        let first = self.steps.setup.as_ref().unwrap_or_else(|| {
            self.announce_turn(&mut state, events);
            &self.steps.turn
        });
        self.run_from(&mut state, first, events)?;
        Ok(state)
    }

    #[inline]
    fn need(&self, state: &State) -> Need {
        state.need
    }

    #[inline(always)]
    fn roll(&self, state: &mut State, side: u32, events: &mut impl Events<Event>) -> Result<(), Fault> {
        let Some(Chance { throw, .. }) = chance_of(state.pending.as_ref()) else { return Ok(()) };
        throw.land(&mut state.landed, side);
        if state.landed.len() < throw.len() {
            state.need = Need::Roll { sides: throw.sides(state.landed.len()) };
            return Ok(());
        }
        if state.landed.len() > 1 || matches!(throw, Throw::Draw { .. }) {
            throw.settle(&mut state.landed);
        }
        self.follow_throw(state, events)
    }

    #[inline(always)]
    fn move_count(&self, state: &State) -> usize {
        state.question().map_or(0, |question| question.options.len())
    }

    #[inline(always)]
    fn nth_move(&self, _state: &State, index: usize) -> usize {
        index
    }

    fn check(&self, state: &State, chosen: usize) -> Result<(), ()> {
        if chosen < self.move_count(state) { Ok(()) } else { Err(()) }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, chosen: usize, events: &mut impl Events<Event>) -> Result<(), Fault> {
        if self.blueprint().has_secrets {
            return match self.answer(state, chosen, events) {
                Some(call) => self.run_from(state, &call, events),
                None => self.show_board(state, events).and_then(|()| self.log_wait(state)),
            };
        }
        let Some(Next::Ask(question)) = state.pending.as_ref().map(|effect| &effect.next) else { return Ok(()) };
        let effect = self.step(Cue::Call(&question.options[chosen].call), &state.slots, &mut state.operations)?;
        self.advance(state, effect, events)
    }

    fn move_points(&self, state: &State, chosen: usize) -> i64 {
        state.question().and_then(|question| question.options[chosen].points).unwrap_or(0)
    }

    #[inline]
    fn seat_count(&self, state: &State) -> usize {
        state.seats()
    }

    #[inline]
    fn score(&self, state: &State, seat: usize) -> i64 {
        self.blueprint().layout.score(&state.slots, state.player_in(seat))
    }

    fn round(&self, state: &State) -> u32 {
        number(&state.slots, ROUND) as u32
    }

    fn last_round(&self) -> Option<u32> {
        self.blueprint().rounds
    }

    fn winners(&self, state: &State) -> impl Iterator<Item = usize> {
        self.winning_seats(state)
    }

    fn teams(&self) -> Option<usize> {
        self.blueprint().teams
    }

    fn has_secrets(&self) -> bool {
        self.blueprint().has_secrets
    }

    fn notes<'a>(&self, state: &'a State) -> &'a [Note] {
        state.notes.as_deref().map_or(&[], Vec::as_slice)
    }

    fn starter(&self, state: &State) -> usize {
        state.starter
    }

    fn has_decisions(&self) -> bool {
        self.blueprint().may_ask
    }

    fn has_setup(&self) -> bool {
        self.steps.setup.is_some()
    }

    fn face_names(&self) -> Vec<&str> {
        self.blueprint().face_names.iter().map(String::as_str).collect()
    }

    fn turn(&self, state: &State) -> usize {
        state.mover()
    }

    fn throw(&self, state: &State) -> game::Throw {
        chance_of(state.pending.as_ref()).expect("a roll is needed").throw.rest_after(&state.landed)
    }

    fn copier(&self, state: &State) -> Copier<State> {
        state.copier()
    }
}
