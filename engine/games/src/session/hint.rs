//! A position's moves, best first.

use std::cmp::Reverse;

use dicecup_rules::solve::{Goal, SolveError};

use crate::position::{Counsel, Position, ValueError, rounded};

/// What each move is worth to the player who must move.
#[derive(Debug, Clone, PartialEq)]
pub struct Hint {
    /// What the values measure.
    pub goal: Goal,
    /// What they are good to, as a power of ten, unless they are exact.
    pub precision: Option<f64>,
    /// Why the solver gave none, if it was asked.
    pub refusal: Option<SolveError>,
    /// Each listed move by its place, with its value, best first.
    pub moves: Vec<(usize, f64)>,
    /// By place, how often to make each, in a game with secrets.
    pub mix: Vec<f64>,
}

impl Hint {
    /// The hint where a move is needed.
    pub fn at(position: &dyn Position, counsel: Counsel) -> Result<Self, ValueError> {
        let valued = position.rules().move_values(position, counsel)?;
        let mut places: Vec<usize> = (0..position.move_count()).collect();
        let merit = |&place: &usize| valued.goal.merit(valued.ranking, valued.values[place]);
        // Of equal moves, the best is one that does not dawdle.
        places.sort_by(|a, b| merit(b).total_cmp(&merit(a)).then((*b == valued.best).cmp(&(*a == valued.best))));
        places.sort_by_key(|&place| Reverse(valued.mix.get(place).map(|chance| (100.0 * chance).round() as u8)));
        let moves = places.into_iter().map(|place| (place, valued.rounded(valued.values[place]))).collect();
        Ok(Self { goal: valued.goal, precision: valued.precision, refusal: valued.refusal, moves, mix: valued.mix })
    }

    /// The same as an estimate, also where it is exact.
    pub fn into_estimate(self) -> Self {
        let precision = self.precision.unwrap_or(0.01);
        let moves = self.moves.into_iter().map(|(place, value)| (place, rounded(value, precision))).collect();
        Self { precision: Some(precision), moves, ..self }
    }
}
