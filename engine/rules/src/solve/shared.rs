//! Solutions that the threads of one run share.

use std::any::Any;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::solution::admit;
use super::{Effort, Objective, Solution, SolutionCache, Solvable, SolveError, Task};
use crate::limits::MIB;

/// Past this, a run through many variants lets go of the solutions that nobody is using.
const KEPT_BYTES: u64 = 32 * MIB as u64;

/// A solution that is computed by the first thread to need it, while any others wait.
pub struct Shared<G: Solvable> {
    identity: Arc<G::Identity>,
    objective: Objective,
    cache: Option<Arc<dyn SolutionCache>>,
    /// About how much memory it takes. An own game's is known only once it is solved.
    bytes: Arc<AtomicU64>,
    solution: OnceLock<Result<Arc<Solution<G>>, SolveError>>,
}

impl<G: Solvable> Shared<G> {
    /// What it is the solution for.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// The solution. `game` is this thread's instance of the game that it was prepared for.
    fn get(&self, game: &G, effort: &Effort) -> Result<Arc<Solution<G>>, SolveError> {
        self.keep(|| match &self.cache {
            Some(cache) => Solution::kept(game, self.objective, effort, &**cache),
            None => Solution::new(game, self.objective, effort),
        })
    }

    /// The same if it needs no solving, since this run or the cache has it.
    pub fn at_hand(&self, game: &G) -> Option<Arc<Solution<G>>> {
        if self.solution.get().is_none() {
            let recalled = Solution::recalled(game, self.objective, &**self.cache.as_ref()?)?;
            self.keep(|| Ok(recalled)).ok()?;
        }
        self.solution.get()?.clone().ok()
    }

    /// Makes the result of `solve` the solution, unless there is one.
    pub fn keep(
        &self,
        solve: impl FnOnce() -> Result<Solution<G>, SolveError>,
    ) -> Result<Arc<Solution<G>>, SolveError> {
        let count = |solution: &Solution<G>| _ = self.bytes.fetch_add(G::explored_bytes(&solution.tables), Relaxed);
        self.solution.get_or_init(|| solve().inspect(count).map(Arc::new)).clone()
    }

    /// The solution, or else one for a given position and all that can follow it.
    pub fn serving(&self, game: &G, given: Option<&G::State>, effort: &Effort) -> Result<Arc<Solution<G>>, SolveError> {
        let Some(state) = given else { return self.get(game, effort) };
        if let Some(whole) = self.at_hand(game).filter(|whole| game.serves(&whole.tables, state)) {
            return Ok(whole);
        }
        let progress = self.cache.as_ref().map(|cache| cache.watch(Task::Solving));
        let effort = Effort { progress: progress.as_deref().unwrap_or(effort.progress), ..*effort };
        Solution::from_position(game, self.objective, state, &effort).map(Arc::new)
    }
}

/// The means to solve: the solutions that a run has, and what a new one may spend.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    /// The run's solutions.
    pub solutions: &'a Solutions,
    /// What a new one may spend.
    pub effort: &'a Effort<'a>,
}

impl Solver<'_> {
    /// The solution for an objective, which is computed now unless it is already known.
    pub fn solve<G: Solvable>(self, game: &Arc<G>, objective: Objective) -> Result<Arc<Solution<G>>, SolveError> {
        self.serving(game, objective, None)
    }

    /// See [`Shared::serving`].
    pub fn serving<G: Solvable>(
        self,
        game: &Arc<G>,
        objective: Objective,
        given: Option<&G::State>,
    ) -> Result<Arc<Solution<G>>, SolveError> {
        self.solutions.find(game, objective, self.effort)?.serving(game, given, self.effort)
    }
}

/// One [`Shared`] for each objective of each game. Games with equal tables are the same game.
#[derive(Debug, Default)]
pub struct Solutions {
    all: Mutex<Vec<Kept>>,
    cache: Option<Arc<dyn SolutionCache>>,
}

#[derive(Debug)]
struct Kept {
    shared: Arc<dyn Any + Send + Sync>,
    bytes: Arc<AtomicU64>,
}

impl Solutions {
    /// Solutions that a cache watches over.
    pub fn cached_in(cache: Arc<dyn SolutionCache>) -> Self {
        Self { all: Mutex::default(), cache: Some(cache) }
    }

    /// That cache.
    pub fn cache(&self) -> Option<&dyn SolutionCache> {
        self.cache.as_deref()
    }

    /// Refuses an objective that is unsolved or too large, and otherwise solves nothing yet.
    pub fn prepare<G: Solvable>(&self, game: &Arc<G>, objective: Objective) -> Result<Arc<Shared<G>>, SolveError> {
        self.find(game, objective, &Effort::default())
    }

    fn find<G: Solvable>(
        &self,
        game: &Arc<G>,
        objective: Objective,
        effort: &Effort,
    ) -> Result<Arc<Shared<G>>, SolveError> {
        let mut all = self.all.lock().unwrap_or_else(PoisonError::into_inner);
        let identity = game.identity();
        let is_it = |known: &Arc<Shared<G>>| {
            known.objective == objective && (Arc::ptr_eq(&known.identity, &identity) || known.identity == identity)
        };
        if let Some(known) = all.iter().filter_map(|known| Arc::clone(&known.shared).downcast().ok()).find(is_it) {
            return Ok(known);
        }
        // The game's own tables are kept too, so even the smallest solution counts for something.
        let bytes = Arc::new(AtomicU64::new(admit(&**game, objective, effort)?.bytes + MIB as u64));
        if all.iter().map(|kept| kept.bytes.load(Relaxed)).sum::<u64>() > KEPT_BYTES {
            all.retain(|kept| Arc::strong_count(&kept.shared) > 1);
        }
        let cache = self.cache.clone();
        let shared =
            Arc::new(Shared { identity, objective, cache, bytes: Arc::clone(&bytes), solution: OnceLock::new() });
        all.push(Kept { shared: shared.clone(), bytes });
        Ok(shared)
    }
}
