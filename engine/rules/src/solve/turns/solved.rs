//! A solved game.

use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::budget::{Numbered, list_bytes};
use super::components::Components;
use super::expand::Expander;
use super::explore::{Explored, explore};
use super::formula::Value;
use super::model::Model;
use super::policy::Lineup;
use super::values::values;
use crate::game::Ranking;
use crate::solve::{Effort, Goal, Objective, SolveError, Worth};

/// The value of every position between turns.
#[derive(Serialize, Deserialize)]
pub struct SolvedGame<S: Eq + Hash> {
    positions: Numbered<S>,
    values: Vec<Value>,
    /// What the whole game is worth, in the form of [`super::After::Over`].
    worths: Vec<f64>,
    pub(super) endless: Value,
    /// The work that solving took.
    pub steps: f64,
}

impl<S: Clone + Eq + Hash> SolvedGame<S> {
    /// Solves a game. Seats without a bot play their best.
    pub fn new<M: Model<Slot = S>>(
        model: &mut M,
        objective: Objective,
        lineup: &mut Lineup<M::Game>,
        effort: &Effort,
    ) -> Result<Self, SolveError> {
        let Objective { seats, goal } = objective;
        if goal == Goal::Score && seats > 1 {
            return Err(SolveError::SCORE_OF_MANY);
        }
        let Explored { positions, starts, steps } = explore(&mut Expander::new(model, lineup, seats, effort), effort)?;
        // For two, a game without an end is like a tie. Alone, it is no better than any end.
        let worst = starts.endings.iter().flatten().copied().reduce(f64::min).ok_or(SolveError::NoEnd)?;
        let endless = Value::endless(if seats == 2 { 0.5 } else { worst });
        let components = Components::of(&starts);
        let mut table = Self { positions, values: Vec::new(), worths: Vec::new(), endless, steps };
        for seat in 0..starts.endings[0].len() {
            table.values = values(&starts, &components, seat, endless, effort)?;
            if table.values[0].is_endless() {
                return Err(if lineup.iter().any(Option::is_some) {
                    SolveError::EndlessBots
                } else {
                    SolveError::Endless
                });
            }
            table.worths.push(table.values[0].worth);
        }
        Ok(table)
    }

    /// What the whole game is worth.
    pub fn worth(&self, objective: Objective, ranking: Ranking) -> Worth {
        let chance = |worth: &f64| worth.clamp(0.0, 1.0);
        match (objective.goal, objective.seats) {
            // Adding 0 turns -0 into 0.
            (Goal::Score, _) => Worth::ExpectedScore(Goal::Score.merit(ranking, self.worths[0]) + 0.0),
            (Goal::Win, 2) => Worth::WinChances(vec![chance(&self.worths[0]), 1.0 - chance(&self.worths[0])]),
            (Goal::Win, _) => Worth::WinChances(self.worths.iter().map(chance).collect()),
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.positions.iter().map(|slots| list_bytes::<S>(slots.len()) + size_of::<Value>()).sum()
    }

    pub(super) fn value(&self, position: &[S]) -> Option<Value> {
        self.values.get(self.positions.get_index_of(position)?).copied()
    }
}
