//! The values of moves in real positions.

use std::sync::Arc;

use super::turns::LONGEST;
use super::{Effort, Objective, Solution, Solvable, SolveError, Worth};

/// Moves this close in value count as equally good, so that rounding never picks between them.
const LEAST_TOLERANCE: f64 = 1e-9;
/// The part of a value that rounding may take at each throw or decision of the game to come.
const ROUNDING: f64 = 8e-15;
/// What counts as the length of a game for which the solver keeps none.
const LEAST_LENGTH: f64 = 50.0;

/// Lengths this close, as a part of themselves, count as equal.
const LENGTH_TOLERANCE: f64 = 1e-6;

/// What a position is worth under best play, by seat.
pub fn worth_from<G: Solvable>(
    game: &Arc<G>,
    objective: Objective,
    state: &G::State,
    effort: &Effort,
) -> Result<Worth, SolveError> {
    let solution = Solution::from_position(&**game, objective, state, effort)?;
    if let Some(worth) = game.worth_at(&solution.tables, state) {
        return Ok(worth);
    }
    let (_, value) = Adviser::new(game, Arc::new(solution)).look_at(state)?.best(state);
    Ok(Worth::of_seat(game.seat_to_move(state), value, objective))
}

/// One thread's view of a solution. It remembers the turn that it was last asked about.
///
/// A value is the chance to win or the mean final score of the seat to move, by the solution's
/// goal. Every state must need a move, at a table that the solution serves, and must first be
/// shown to [`Adviser::look_at`].
pub struct Adviser<G: Solvable> {
    game: Arc<G>,
    solution: Arc<Solution<G>>,
    memo: G::Memo,
    listed: Vec<(G::Move, f64)>,
}

impl<G: Solvable> Adviser<G> {
    /// An adviser that has seen no turn yet.
    pub fn new(game: &Arc<G>, solution: Arc<Solution<G>>) -> Self {
        Self { game: Arc::clone(game), solution, memo: G::Memo::default(), listed: Vec::new() }
    }

    /// The move that is so many places below the best, or else the worst.
    pub fn ranked(&mut self, state: &G::State, rank: usize) -> G::Move {
        let (best, goal, ranking) = (self.best(state).0, self.solution.objective.goal, self.game.ranking());
        if rank == 0 {
            return best;
        }
        let mut others: Vec<_> = self.listed.iter().filter(|(listed, _)| *listed != best).collect();
        others.sort_by(|a, b| goal.merit(ranking, b.1).total_cmp(&goal.merit(ranking, a.1)));
        others.get(rank - 1).or(others.last()).map_or(best, |(other, _)| *other)
    }

    /// Whether its values depend on the round, in a family that does not always count it.
    pub fn plays_by_round(&self) -> bool {
        self.game.plays_by_round(&self.solution.tables)
    }

    /// Turns to a position.
    pub fn look_at(&mut self, state: &G::State) -> Result<&mut Self, SolveError> {
        self.game.look_at(&self.solution.tables, &mut self.memo, state)?;
        Ok(self)
    }

    /// How often to make each listed move, where best play mixes them.
    pub fn mix(&self) -> Option<&[f64]> {
        self.game.mix(&self.solution.tables, &self.memo)
    }

    /// The value of a legal move, listed or not.
    pub fn value(&mut self, state: &G::State, chosen: G::Move) -> f64 {
        self.game.move_value(&self.solution.tables, &mut self.memo, state, chosen)
    }

    /// Each listed move with its value, in the listed order.
    pub fn values(&mut self, state: &G::State) -> &[(G::Move, f64)] {
        let (game, tables) = (&self.game, &self.solution.tables);
        let valued = game.moves(state).map(|listed| (listed, game.move_value(tables, &mut self.memo, state, listed)));
        self.listed.clear();
        self.listed.extend(valued);
        &self.listed
    }

    /// The moves and values that were last listed.
    pub fn listed(&self) -> &[(G::Move, f64)] {
        &self.listed
    }

    /// How far apart rounding may have put the values that were last listed. It grows with them, and with the game's
    /// length, so that it hides no real difference between large scores.
    pub fn tolerance(&self) -> f64 {
        let lengths = self.listed.iter().map(|&(listed, _)| self.game.move_length(&self.memo, listed));
        let longest = lengths.filter(|&length| length <= LONGEST).fold(LEAST_LENGTH, f64::max);
        let largest = self.listed.iter().map(|(_, value)| value.abs()).fold(1.0, f64::max);
        LEAST_TOLERANCE.max(largest * longest * ROUNDING)
    }

    /// The move of `optimal`, with its value: of those within [`Self::tolerance`] of the best, the first
    /// that ends the game soonest.
    pub fn best(&mut self, state: &G::State) -> (G::Move, f64) {
        let (goal, ranking) = (self.solution.objective.goal, self.game.ranking());
        let merits = self.values(state).iter().map(|&(_, value)| goal.merit(ranking, value));
        let least = merits.fold(f64::NEG_INFINITY, f64::max) - self.tolerance();
        let mut good = self.listed.iter().filter(|(_, value)| goal.merit(ranking, *value) >= least);
        let length = |&(listed, _): &(G::Move, f64)| self.game.move_length(&self.memo, listed);
        let shortest = good.clone().map(length).fold(f64::INFINITY, f64::min);
        *good.find(|listed| length(listed) <= shortest * (1.0 + LENGTH_TOLERANCE)).unwrap_or(&self.listed[0])
    }
}
