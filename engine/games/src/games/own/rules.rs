//! An own game as a [`Game`].

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use dicecup_rules::game::{self, Copier, Datum, Events, Game, ListedSetting, Need, Note, Ranking};
use dicecup_script::{Allowance, Fault};

use super::blueprint::{Blueprint, MAX_SIDES};
use super::effect::{Chance, Cue, Next};
use super::event::Event;
use super::slots::{ROUND, number};
use super::state::{State, chance_of};
use super::steps::Steps;
use super::throw::Throw;
use crate::definition::ScriptRequest;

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
    pub(super) most_operations: u64,
}

impl fmt::Debug for OwnGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.fmt(f)
    }
}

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
