//! The trait of the three solvers, and a solved game.

use std::fmt;
use std::sync::Arc;

use super::{Effort, Goal, Problem, Size, SolveError, Value};
use crate::rules::Game;
use crate::text::player_counts;

/// A family with a solver. Other layers go through [`Solution`] and [`super::Adviser`].
pub trait Solvable: Game + PartialEq {
    /// The values of the positions between turns.
    type Tables: Send + Sync;
    /// What is worked out within one turn, kept for that turn's other moves.
    type Memo: Default + Send;

    /// The goal where none is named.
    const USUAL_GOAL: Goal;

    /// The problem whose solution `optimal` plays at a table of this size.
    fn problem_at(&self, seats: usize) -> Problem {
        Problem { seats, goal: Self::USUAL_GOAL }
    }

    /// What solving would take, unless the solver does not cover the problem.
    fn size(&self, problem: Problem) -> Result<Size, SolveError>;

    /// Solves a problem that has this size.
    fn tables(&self, problem: Problem, size: Size, effort: &Effort) -> Result<Self::Tables, SolveError>;

    /// What the whole game is worth.
    fn value(&self, tables: &Self::Tables) -> Value;

    /// The mover's chance to win or mean final score, after a legal move and best play from there.
    fn move_value(&self, tables: &Self::Tables, memo: &mut Self::Memo, state: &Self::State, chosen: Self::Move) -> f64;
}

/// A game with the values of best play for one problem.
pub struct Solution<G: Solvable> {
    pub(super) game: Arc<G>,
    pub(super) tables: G::Tables,
    pub(super) problem: Problem,
}

impl<G: Solvable> Solution<G> {
    /// Solves a problem, or refuses before any long work.
    pub fn new(game: &Arc<G>, problem: Problem, effort: &Effort) -> Result<Self, SolveError> {
        let size = admit(&**game, problem, effort.force)?;
        let _busy = super::busy::Busy::begin();
        Ok(Self { game: Arc::clone(game), tables: game.tables(problem, size, effort)?, problem })
    }

    /// What the whole game is worth.
    pub fn value(&self) -> Value {
        self.game.value(&self.tables)
    }
}

impl<G: Solvable> fmt::Debug for Solution<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("problem", &self.problem).finish_non_exhaustive()
    }
}

/// The size of a problem, or why it is refused.
pub(super) fn admit<G: Solvable>(game: &G, problem: Problem, force: bool) -> Result<Size, SolveError> {
    let (seats, allowed) = (problem.seats, game.seats());
    if !allowed.contains(&seats) {
        return Err(SolveError::Seats { seats, allowed: player_counts(&allowed) });
    }
    let size = game.size(problem)?;
    if !force {
        size.check()?;
    }
    Ok(size)
}
