//! Solutions that the threads of one run share.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::solution::admit;
use super::{Effort, Problem, Solution, Solvable, SolveError};

/// A solution that is computed by the first thread to need it, while any others wait.
#[derive(Debug)]
pub struct Shared<G: Solvable> {
    game: Arc<G>,
    problem: Problem,
    solution: OnceLock<Result<Arc<Solution<G>>, SolveError>>,
}

impl<G: Solvable> Shared<G> {
    /// The solution.
    pub fn get(&self) -> Result<Arc<Solution<G>>, SolveError> {
        self.get_with(&Effort::default())
    }

    /// The solution, computed with this effort if nobody has yet.
    pub fn get_with(&self, effort: &Effort) -> Result<Arc<Solution<G>>, SolveError> {
        self.solution.get_or_init(|| Solution::new(&self.game, self.problem, effort).map(Arc::new)).clone()
    }
}

/// One [`Shared`] for each problem of each game. Games with equal tables are the same game.
#[derive(Debug, Default)]
pub struct Solutions(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

impl Solutions {
    /// Refuses a problem that is unsolved or too large, and otherwise solves nothing yet.
    pub fn prepare<G: Solvable>(&self, game: &Arc<G>, problem: Problem) -> Result<Arc<Shared<G>>, SolveError> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it = |known: &Arc<Shared<G>>| {
            known.problem == problem && (Arc::ptr_eq(&known.game, game) || known.game == *game)
        };
        if let Some(known) = all.iter().filter_map(|known| Arc::clone(known).downcast().ok()).find(is_it) {
            return Ok(known);
        }
        admit(&**game, problem, false)?;
        let shared = Arc::new(Shared { game: Arc::clone(game), problem, solution: OnceLock::new() });
        all.push(shared.clone());
        Ok(shared)
    }
}
