//! How an own game goes from one position to the next.

use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use dicecup_rules::game::{self, Copier, Datum, Events, Game, ListedSetting, Need, Ranking, best_scorers};
use dicecup_rules::limits::ROLLS_PER_GAME;
use dicecup_script::{Allowance, Fault};

use super::blueprint::{Blueprint, MAX_SIDES};
use super::effect::{Call, Chance, Cue, Effect, Ending, Next, Question};
use super::slots::{ROUND, SEAT, number};
use super::state::{State, chance_of};
use super::steps::{MAX_CHAIN, Steps};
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
    },
    Said(Filled),
    /// A question had one option, which was taken.
    OnlyOption {
        prompt: Filled,
        question: Question,
    },
    /// The text of `board`, before a question.
    Board(String),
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
                events.add(|| Event::Said(line.fill(blueprint, &state.slots, state.seat_of(line.player))));
            }
            let call = match &effect.next {
                Next::Chance(chance) => {
                    self.await_throw(state, chance)?;
                    break;
                }
                Next::Ask(question) => {
                    let seat = state.seat_of(question.prompt.player);
                    let [only] = &question.options[..] else {
                        state.need = Need::Move { seat };
                        self.show_board(state, events)?;
                        break;
                    };
                    let prompt = || question.prompt.fill(blueprint, &state.slots, seat);
                    events.add(|| Event::OnlyOption { prompt: prompt(), question: question.clone() });
                    &only.call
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
        Ok(())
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
            Event::Board(self.steps.interpreter.board(&state.slots).unwrap_or_else(|fault| {
                result = Err(self.steps.with_position(fault, &state.slots));
                String::new()
            }))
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
        let Some(chance @ Chance { throw, .. }) = chance_of(state.pending.as_ref()) else { return Ok(()) };
        throw.land(&mut state.landed, side);
        if state.landed.len() < throw.len() {
            state.need = Need::Roll { sides: throw.sides(state.landed.len()) };
            return Ok(());
        }
        if state.landed.len() > 1 || matches!(throw, Throw::Draw { .. }) {
            throw.settle(&mut state.landed);
        }
        events.add(|| Event::Landed { seat: state.mover(), throw: throw.clone(), faces: throw.faces(&state.landed) });
        let effect = self.step(Cue::Landed(chance, &state.landed), &state.slots, &mut state.operations)?;
        if matches!(throw, Throw::Roll { .. }) {
            state.last_roll.0 = state.pending.take();
            std::mem::swap(&mut state.last_roll.1, &mut state.landed);
        }
        state.landed.clear();
        self.advance(state, effect, events)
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
        let ending = state.pending.as_ref().map(|effect| &effect.next);
        let mut best = best_scorers(self, state).peekable();
        (0..state.seats()).filter(move |seat| match ending {
            Some(Next::End(Ending::Won(players))) => players.contains(&state.player_in(*seat)),
            Some(Next::End(Ending::Lost)) => *seat != state.mover(),
            _ => best.next_if_eq(seat).is_some(),
        })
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
