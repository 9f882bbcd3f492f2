//! The best moves from the solver, or an estimate where it has no solution.

use std::time::{Duration, Instant};

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{PlayError, Playouts};
use dicecup_rules::solve::{Goal, SolveError, Solver};

use crate::definition::Instance;
use crate::position::Position;

const PLAYOUTS: u64 = 10_000;
/// How long an estimate may take. A die costs a thousand times more in some games than in others.
const PATIENCE: Duration = Duration::from_secs(1);
/// A seat that no table has, so that its generator tells nothing about any game.
const NOBODY: usize = u32::MAX as usize;

/// What each move is worth to the player who must move.
#[derive(Debug, Clone, PartialEq)]
pub struct Hint {
    /// What the values measure.
    pub goal: Goal,
    /// The random games after each move that they come from; `None` if they are exact.
    pub playouts: Option<u64>,
    /// Why they are not exact.
    pub refusal: Option<SolveError>,
    /// Each listed move by its place, with its value, best first.
    pub moves: Vec<(usize, f64)>,
}

impl Hint {
    /// The hint where a move is needed, unless the game is not solved and random games of it do not end.
    /// Without a `goal` it is for what `optimal` plays for, and without a `solver` it is an estimate.
    pub fn at(
        game: &dyn Instance,
        position: &dyn Position,
        goal: Option<Goal>,
        solver: Option<Solver>,
    ) -> Result<Self, PlayError> {
        let seats = position.view(None).scores.len();
        let objective = game.objective_for(seats, goal);
        let mut hint = match solver.map(|solver| position.rules().exact_values(position, objective, solver)) {
            Some(Ok(exact)) => Self::of(position, objective.goal, None, exact.values),
            unsolved => {
                let goal = goal.unwrap_or(if seats > 1 { Goal::Win } else { objective.goal });
                Self { refusal: unsolved.and_then(Result::err), ..Self::estimated(position, goal)? }
            }
        };
        let merit = |value: f64| hint.goal.merit(game.ranking(), value);
        hint.moves.sort_by(|a, b| merit(b.1).total_cmp(&merit(a.1)));
        Ok(hint)
    }

    fn of(position: &dyn Position, goal: Goal, playouts: Option<u64>, values: impl IntoIterator<Item = f64>) -> Self {
        Self { goal, playouts, refusal: None, moves: (0..position.move_count()).zip(values).collect() }
    }

    fn estimated(position: &dyn Position, goal: Goal) -> Result<Self, PlayError> {
        let mut generator = ChaCha::for_seat(0, NOBODY);
        let started = Instant::now();
        let mut tried = vec![Playouts::default(); position.move_count()];
        while tried[0].games < PLAYOUTS && (tried[0].games == 0 || started.elapsed() < PATIENCE) {
            for (index, playouts) in tried.iter_mut().enumerate() {
                position.rules().add_playout(position, index, &mut generator, playouts)?;
            }
        }
        let mean = |playouts: &Playouts| if goal == Goal::Win { playouts.mean_win() } else { playouts.mean_score() };
        Ok(Self::of(position, goal, Some(tried[0].games), tried.iter().map(mean)))
    }
}
