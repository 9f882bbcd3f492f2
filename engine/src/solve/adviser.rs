//! The values of moves in real positions.

use std::sync::Arc;

use super::{Goal, Solution, Solvable};

/// Moves this close in value count as equally good, so that rounding never picks between them.
pub const TOLERANCE: f64 = 1e-9;

/// One thread's view of a solution. It remembers the turn that it was last asked about.
///
/// A value is the chance to win or the mean final score of the seat to move, by the solution's
/// goal. Every state must need a move, at a table that the solution serves.
pub struct Adviser<G: Solvable> {
    solution: Arc<Solution<G>>,
    memo: G::Memo,
    listed: Vec<(G::Move, f64)>,
}

impl<G: Solvable> Adviser<G> {
    /// An adviser that has seen no turn yet.
    pub fn new(solution: Arc<Solution<G>>) -> Self {
        Self { solution, memo: G::Memo::default(), listed: Vec::new() }
    }

    /// What its values measure.
    pub fn goal(&self) -> Goal {
        self.solution.problem.goal
    }

    /// The value of a legal move, listed or not.
    pub fn value(&mut self, state: &G::State, chosen: G::Move) -> f64 {
        self.solution.game.move_value(&self.solution.tables, &mut self.memo, state, chosen)
    }

    /// Each listed move with its value, in the listed order.
    pub fn values(&mut self, state: &G::State) -> &[(G::Move, f64)] {
        let Solution { game, tables, .. } = &*self.solution;
        let valued = game.moves(state).map(|listed| (listed, game.move_value(tables, &mut self.memo, state, listed)));
        self.listed.clear();
        self.listed.extend(valued);
        &self.listed
    }

    /// The move of `optimal`, with its value: the first within [`TOLERANCE`] of the highest.
    pub fn best(&mut self, state: &G::State) -> (G::Move, f64) {
        let listed = self.values(state);
        let highest = listed.iter().map(|&(_, value)| value).fold(f64::NEG_INFINITY, f64::max);
        listed[listed.iter().position(|&(_, value)| value >= highest - TOLERANCE).unwrap_or_default()]
    }
}
