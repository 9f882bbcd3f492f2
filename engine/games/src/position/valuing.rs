//! What the moves of a position are worth.

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{PlayError, Playouts, Ranking, play_randomly_after};
use dicecup_rules::solve::{Adviser, Goal, Objective, SolveError, Solver};

use super::{Origin, Playable, Position, TypedPosition};

/// The exact values of a position's moves, for the seat that must move.
pub struct MoveValues {
    /// In the order of [`Position::moves`].
    pub values: Vec<f64>,
    /// The place of the move of `optimal`.
    pub best: usize,
    /// Which score is the best.
    pub ranking: Ranking,
    /// How far apart rounding may have put two equal values.
    tolerance: f64,
}

/// Rules that value the moves of positions in which one is needed.
pub trait Valuing {
    /// The exact values. The game is solved now, unless it has been.
    fn exact_values(
        &self,
        position: &dyn Position,
        objective: Objective,
        solver: Solver,
    ) -> Result<MoveValues, SolveError>;

    /// Adds one random game that begins with a move.
    fn add_playout(
        &self,
        position: &dyn Position,
        index: usize,
        generator: &mut ChaCha,
        playouts: &mut Playouts,
    ) -> Result<(), PlayError>;
}

impl<G: Playable> Valuing for Origin<G> {
    fn exact_values(
        &self,
        position: &dyn Position,
        objective: Objective,
        solver: Solver,
    ) -> Result<MoveValues, SolveError> {
        let (typed, mut advisers) = (TypedPosition::<G>::of(position), self.advisers.borrow_mut());
        let at = advisers.iter().position(|adviser| adviser.objective() == objective).unwrap_or(advisers.len());
        if at == advisers.len() {
            advisers.push(Adviser::new(&self.game, solver.serving(&self.game, objective, self.given.as_ref())?));
        }
        let adviser = advisers[at].look_at(&typed.state)?;
        let best = typed.index_of(adviser.best(&typed.state).0);
        let mut values: Vec<f64> = adviser.listed().iter().map(|&(_, value)| value).collect();
        values.extend(self.game.unlisted_move(&typed.state).map(|unlisted| adviser.value(&typed.state, unlisted)));
        Ok(MoveValues { values, best, ranking: self.game.ranking(), tolerance: adviser.tolerance() })
    }

    fn add_playout(
        &self,
        position: &dyn Position,
        index: usize,
        generator: &mut ChaCha,
        playouts: &mut Playouts,
    ) -> Result<(), PlayError> {
        let typed = TypedPosition::<G>::of(position);
        play_randomly_after(&*self.game, &typed.state, typed.move_at(index), generator, playouts).map(drop)
    }
}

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
    /// The move of `optimal`.
    pub best: String,
    /// That move's value.
    pub best_value: f64,
    /// The difference, and exactly 0 for a move as good as the best.
    pub cost: f64,
    /// What the values measure.
    #[serde(skip)]
    pub goal: Goal,
    /// Whether any other move was legal.
    #[serde(skip)]
    pub had_choice: bool,
}

/// Compares one of a position's moves with the best.
pub fn judge(
    position: &dyn Position,
    index: usize,
    objective: Objective,
    solver: Solver,
) -> Result<Judgement, SolveError> {
    let MoveValues { values, best, ranking, tolerance } = position.rules().exact_values(position, objective, solver)?;
    let (cost, view) = (objective.goal.merit(ranking, values[best] - values[index]), position.view(None));
    Ok(Judgement {
        round: view.round,
        seat: view.seat,
        position: position.rules().position_in_words(position),
        played: position.in_words(index),
        value: values[index],
        best: position.in_words(best),
        best_value: values[best],
        cost: if cost > tolerance { cost } else { 0.0 },
        goal: objective.goal,
        had_choice: values.len() > 1,
    })
}
