//! Solutions that the threads of one run share.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::solution::admit;
use super::{Effort, Problem, Solution, Solvable, SolveError};
use crate::limits::MIB;

/// Past this, a run through many variants lets go of the solutions that nobody is using.
const KEPT_BYTES: u64 = 128 * MIB as u64;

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

    fn get_with(&self, effort: &Effort) -> Result<Arc<Solution<G>>, SolveError> {
        self.solution.get_or_init(|| Solution::new(&self.game, self.problem, effort).map(Arc::new)).clone()
    }
}

/// One [`Shared`] for each problem of each game. Games with equal tables are the same game.
#[derive(Debug, Default)]
pub struct Solutions(Mutex<Vec<Kept>>);

#[derive(Debug)]
struct Kept {
    shared: Arc<dyn Any + Send + Sync>,
    bytes: u64,
}

impl Solutions {
    /// Refuses a problem that is unsolved or too large, and otherwise solves nothing yet.
    pub fn prepare<G: Solvable>(&self, game: &Arc<G>, problem: Problem) -> Result<Arc<Shared<G>>, SolveError> {
        self.find(game, problem, false)
    }

    /// The solution of a problem, which is computed now unless it is already known.
    pub fn solve<G: Solvable>(
        &self,
        game: &Arc<G>,
        problem: Problem,
        effort: &Effort,
    ) -> Result<Arc<Solution<G>>, SolveError> {
        self.find(game, problem, effort.force)?.get_with(effort)
    }

    fn find<G: Solvable>(&self, game: &Arc<G>, problem: Problem, force: bool) -> Result<Arc<Shared<G>>, SolveError> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it = |known: &Arc<Shared<G>>| {
            known.problem == problem && (Arc::ptr_eq(&known.game, game) || known.game == *game)
        };
        if let Some(known) = all.iter().filter_map(|known| Arc::clone(&known.shared).downcast().ok()).find(is_it) {
            return Ok(known);
        }
        // The game's own tables are kept too, so even the smallest solution counts for something.
        let bytes = admit(&**game, problem, force)?.bytes + MIB as u64;
        if all.iter().map(|kept| kept.bytes).sum::<u64>() > KEPT_BYTES {
            all.retain(|kept| Arc::strong_count(&kept.shared) > 1);
        }
        let shared = Arc::new(Shared { game: Arc::clone(game), problem, solution: OnceLock::new() });
        all.push(Kept { shared: shared.clone(), bytes });
        Ok(shared)
    }
}
