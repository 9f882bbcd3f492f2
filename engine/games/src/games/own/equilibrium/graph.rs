//! Each state of a game with secrets, without its past.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use dicecup_rules::game::{Datum, Game, Need};
use dicecup_rules::solve::{Effort, Goal, MOST_BYTES, Objective, SolveError, work};
use dicecup_script::Fault;

use crate::games::own::effect::Next;
use crate::games::own::rules::OwnGame;
use crate::games::own::slots::ROUND;
use crate::games::own::solver::{Outcomes, outcomes};
use crate::games::own::state::{State, chance_of};
use crate::games::own::throw::Throw;

/// The work of one edge, besides that of its operations.
const EDGE_STEPS: f64 = 2500.0;
const OPERATION_STEPS: f64 = 2.0;

/// What a solve has spent, and may.
#[derive(Clone)]
pub struct Budget<'a> {
    pub effort: &'a Effort<'a>,
    pub steps: f64,
    bytes: f64,
}

impl Budget<'_> {
    pub fn spend(&mut self, steps: f64, bytes: f64) -> Result<(), SolveError> {
        (self.steps, self.bytes) = (self.steps + steps, self.bytes + bytes);
        self.allow(0.0, 0.0)
    }

    /// Refuses if so much more would pass a limit.
    pub fn allow(&self, steps: f64, bytes: f64) -> Result<(), SolveError> {
        let limit = match () {
            () if self.effort.force && bytes < 64.0 * MOST_BYTES => return Ok(()),
            () if self.bytes + bytes > MOST_BYTES => "4 GiB".to_owned(),
            () if self.steps + steps > self.effort.most_steps => work(self.effort.most_steps),
            () => return Ok(()),
        };
        let cause =
            " Each player remembers all that has happened in a hand, and `expert` plays without solving.".to_owned();
        Err(SolveError::TooWide { limit: format!("its hands would pass the limit of {limit}"), cause })
    }
}

/// One result of a throw, or one option.
pub struct Edge {
    pub to: u32,
    pub chance: f64,
    /// By seat, the hash of what it learns.
    pub learned: [u64; 2],
}

/// How a game has ended.
#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct End {
    /// For seat 0, where more is better. Between two, it is a half if nobody has won.
    pub value: f64,
    pub has_winner: bool,
}

/// All that a state's future depends on.
type Key = (Vec<Datum>, Next, Option<Arc<[usize]>>, Vec<u32>, bool);

pub struct Graph<'a> {
    pub game: &'a OwnGame,
    objective: Objective,
    /// Of a throw, only so many results are followed.
    most_outcomes: usize,
    numbers: FxHashMap<Key, u32>,
    /// By number, the first of its kind that was met. The start of the game is 0.
    pub states: Vec<State>,
    edges: Vec<Option<Rc<[Edge]>>>,
    throws: FxHashMap<Throw, Rc<Outcomes>>,
    pub budget: Budget<'a>,
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
fn failed(fault: Fault) -> SolveError {
    SolveError::Failed(fault.to_string())
}

impl<'a> Graph<'a> {
    pub fn new(
        game: &'a OwnGame,
        objective: Objective,
        most_outcomes: usize,
        effort: &'a Effort<'a>,
    ) -> Result<Self, SolveError> {
        let (numbers, states, edges, throws) = Default::default();
        let budget = Budget { effort, steps: 0.0, bytes: 0.0 };
        let mut graph = Self { game, objective, most_outcomes, numbers, states, edges, throws, budget };
        graph.number(game.start(objective.seats, &mut ()).map_err(failed)?)?;
        Ok(graph)
    }

    fn number(&mut self, state: State) -> Result<u32, SolveError> {
        let (mut slots, effect) = (state.slots.clone(), state.pending.as_deref().expect("a step has run"));
        if !self.game.blueprint().reads_round && self.game.blueprint().rounds.is_none() {
            slots[ROUND] = Datum::Number(1);
        }
        let bytes = 2 * (slots.iter().map(Datum::bytes).sum::<usize>() + effect.bytes()) + 800;
        let key = (slots, effect.next.clone(), effect.seen_by.clone(), state.landed.clone(), state.need == Need::Over);
        let number = *self.numbers.entry(key).or_insert(self.states.len() as u32);
        if number as usize == self.states.len() {
            self.states.push(state);
            self.edges.push(None);
            self.budget.spend(0.0, bytes as f64)?;
        }
        Ok(number)
    }

    /// The seat that must move in a state, if one must.
    pub fn mover(&self, number: u32) -> Option<usize> {
        if let Need::Move { seat } = self.states[number as usize].need { Some(seat) } else { None }
    }

    /// How it has ended, if it has.
    pub fn end(&self, number: u32) -> Option<End> {
        let (game, state) = (self.game, Some(&self.states[number as usize]).filter(|state| state.need == Need::Over)?);
        let has_winner = game.winners(state).next().is_some();
        let value = match self.objective {
            Objective { goal: Goal::Score, .. } => Goal::Score.merit(game.ranking(), game.score(state, 0) as f64),
            Objective { seats: 2, .. } if !has_winner => 0.5,
            _ => game.win_share(state, 0),
        };
        Some(End { value, has_winner })
    }

    /// A state after one of its edges, which have been listed.
    pub fn follow(&self, state: &State, edge: usize) -> Result<State, SolveError> {
        let mut after = state.clone();
        let taken = match chance_of(state.pending.as_ref()) {
            Some(chance) => self.game.land(&mut after, self.throws[&chance.throw][edge].0.clone()),
            None => self.game.play(&mut after, edge, &mut ()),
        };
        taken.map(|()| after).map_err(failed)
    }

    /// Those of a state that goes on.
    pub fn edges(&mut self, number: u32) -> Result<Rc<[Edge]>, SolveError> {
        if let Some(known) = &self.edges[number as usize] {
            return Ok(Rc::clone(known));
        }
        let state = self.states[number as usize].clone();
        let chances = match chance_of(state.pending.as_ref()) {
            Some(chance) => {
                if !self.throws.contains_key(&chance.throw) {
                    let step = self.game.blueprint().name_of(chance.step).to_owned();
                    let listed = outcomes(&chance.throw).ok_or(SolveError::TooManyOutcomes { step })?;
                    self.throws.insert(chance.throw.clone(), listed.into());
                }
                self.throws[&chance.throw].iter().map(|(_, chance)| *chance).take(self.most_outcomes).collect()
            }
            None => vec![1.0; self.game.move_count(&state)],
        };
        let mut edges = Vec::with_capacity(chances.len());
        for (edge, chance) in chances.into_iter().enumerate() {
            let after = self.follow(&state, edge)?;
            let operations = after.operations - state.operations;
            self.budget.spend(EDGE_STEPS + OPERATION_STEPS * operations as f64, size_of::<Edge>() as f64)?;
            let learned = after.log.waits().next().unwrap_or_default();
            edges.push(Edge { to: self.number(after)?, chance, learned });
        }
        Ok(Rc::clone(self.edges[number as usize].insert(edges.into())))
    }
}
