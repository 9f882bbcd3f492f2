//! A move beside the best one.

use dicecup_rules::game::Need;
use dicecup_rules::solve::Goal;

use super::{Counsel, Position, ValueError};

/// A move beside the best one.
#[derive(Debug, Clone, serde::Serialize)]
pub struct Judgement {
    /// From 1.
    pub round: u32,
    /// Who made it, from 0.
    pub seat: usize,
    /// What the player saw.
    pub position: String,
    /// The move made.
    pub played: String,
    /// Its mean final score or chance to win.
    pub value: f64,
    /// The move of `optimal`, or of `expert` where the values are estimates.
    pub best: String,
    /// That move's value.
    pub best_value: f64,
    /// The difference, and exactly 0 for a move as good as the best.
    pub cost: f64,
    /// What the values measure.
    #[serde(skip)]
    pub goal: Goal,
    /// What they are good to, unless they are exact.
    #[serde(skip)]
    pub precision: Option<f64>,
    /// By seat, the chance to win after the best move, where that is known.
    #[serde(skip)]
    pub chances: Vec<f64>,
    /// Whether any other move was legal.
    #[serde(skip)]
    pub had_choice: bool,
}

/// Compares one of a position's moves with the best.
pub fn judge(position: &dyn Position, index: usize, counsel: Counsel) -> Result<Judgement, ValueError> {
    let valued = position.rules().move_values(position, counsel)?;
    Ok(Judgement {
        round: position.round(),
        seat: if let Need::Move { seat } = position.need() { seat } else { position.turn() },
        position: position.rules().position_in_words(position),
        played: position.in_words(index),
        value: valued.rounded(valued.values[index]),
        best: position.in_words(valued.best),
        best_value: valued.rounded(valued.values[valued.best]),
        cost: valued.cost(index),
        goal: valued.goal,
        precision: valued.precision,
        had_choice: valued.values.len() > 1,
        chances: valued.chances,
    })
}
