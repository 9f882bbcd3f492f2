//! The trait of solvers, and a solved game.

use std::fmt;
use std::sync::Arc;

use super::turns::Lineup;
use super::{Effort, Goal, Objective, Size, SolutionCache, SolveError, Task, Worth};
use crate::game::{Game, PlayError};
use crate::text::player_counts;

/// A family with a solver. Other layers go through [`Solution`] and [`super::Adviser`].
pub trait Solvable: Game {
    /// What threads share of the rules. Games with equal ones have one solution.
    type Identity: PartialEq + Send + Sync + 'static;
    /// The values of the positions between turns.
    type Tables: Send + Sync;
    /// What is worked out within one turn, kept for that turn's other moves.
    type Memo: Default;

    /// See [`Solvable::Identity`].
    fn identity(self: &Arc<Self>) -> Arc<Self::Identity>;

    /// The game that has an identity, for this thread.
    fn of_identity(identity: &Arc<Self::Identity>) -> Result<Arc<Self>, PlayError>;

    /// The goal where none is named.
    fn usual_goal(&self, _seats: usize) -> Goal {
        Goal::Win
    }

    /// The objective whose solution `optimal` plays at a table of this size.
    fn objective_at(&self, seats: usize) -> Objective {
        Objective { seats, goal: self.usual_goal(seats) }
    }

    /// The objective for a goal at a table of this size. Without one, it is what `optimal` plays for.
    fn objective_for(&self, seats: usize, goal: Option<Goal>) -> Objective {
        let usual = self.objective_at(seats);
        goal.filter(|&goal| goal != usual.goal).map_or(usual, |goal| Objective { seats, goal })
    }

    /// What solving would take as far as is known beforehand, unless the solver does not cover the objective.
    fn size(&self, objective: Objective) -> Result<Size, SolveError>;

    /// Solves an objective that has this size.
    fn tables(&self, objective: Objective, size: Size, effort: &Effort) -> Result<Self::Tables, SolveError>;

    /// The memory that tables take beyond their [`Solvable::size`], since it was not known beforehand.
    fn explored_bytes(_tables: &Self::Tables) -> u64 {
        0
    }

    /// What the whole game is worth.
    fn worth(&self, tables: &Self::Tables) -> Worth;

    /// Tables for a position that play need not reach, and for all that can follow it. `None` if the usual
    /// tables serve every position.
    fn tables_from(
        &self,
        _objective: Objective,
        _state: &Self::State,
        _effort: &Effort,
    ) -> Result<Option<Self::Tables>, SolveError> {
        Ok(None)
    }

    /// Whether the usual tables are known to serve such a position, in which a move is needed.
    fn serves(&self, _tables: &Self::Tables, _state: &Self::State) -> bool {
        false
    }

    /// What the position that the tables were made for is worth, by seat. `None` leaves that to its best move.
    fn worth_at(&self, _tables: &Self::Tables, _state: &Self::State) -> Option<Worth> {
        None
    }

    /// The mover's chance to win or mean final score, after a legal move and best play from there.
    fn move_value(&self, tables: &Self::Tables, memo: &mut Self::Memo, state: &Self::State, chosen: Self::Move) -> f64;

    /// How often to make each listed move of the position that was looked at, where best play mixes them.
    fn mix<'a>(&self, _tables: &'a Self::Tables, _memo: &Self::Memo) -> Option<&'a [f64]> {
        None
    }

    /// How far the true worth may be from [`Solvable::worth`].
    fn bound(_tables: &Self::Tables) -> f64 {
        0.0
    }

    /// Does whatever can fail before a position's moves are valued.
    fn look_at(&self, _tables: &Self::Tables, _memo: &mut Self::Memo, _state: &Self::State) -> Result<(), SolveError> {
        Ok(())
    }

    /// How long the game goes on after a move, where of equally good moves the shortest must be taken.
    fn move_length(&self, _memo: &Self::Memo, _chosen: Self::Move) -> f64 {
        0.0
    }

    /// Whether best play depends on the round, in a family that does not always count it.
    fn plays_by_round(&self, _tables: &Self::Tables) -> bool {
        false
    }

    /// The mover's exact chance to win after each legal move, where that is known without tables and the usual goal is
    /// another. The move to make comes with them.
    fn endgame(&self, _memo: &mut Self::Memo, _state: &Self::State) -> Option<(Vec<f64>, Self::Move)> {
        None
    }

    /// What the game is worth between these bots, from its start or else from a position.
    fn worth_between(
        &self,
        _objective: Objective,
        _from: Option<&Self::State>,
        _lineup: &mut Lineup<Self>,
        _effort: &Effort,
    ) -> Result<Worth, SolveError>
    where
        Self: Sized,
    {
        Err(SolveError::Unsolved {
            solved: "bots have exact results at Pigs, Tiles and own games",
            instead: "`dicecup sim` measures them at any game",
        })
    }

    /// All that the tables depend on besides the objective, if they may be kept between runs.
    fn cache_key(&self) -> Option<String> {
        None
    }

    /// The tables as bytes, if they took long enough to be worth keeping.
    fn pack(_tables: &Self::Tables) -> Option<Vec<u8>> {
        None
    }

    /// The reverse of [`Solvable::pack`].
    fn unpack(_bytes: &[u8]) -> Option<Self::Tables> {
        None
    }
}

/// The values of best play for one objective.
pub struct Solution<G: Solvable> {
    worth: Worth,
    pub(super) tables: G::Tables,
    pub(super) objective: Objective,
}

impl<G: Solvable> Solution<G> {
    /// Solves an objective, or refuses before any long work.
    pub fn new(game: &G, objective: Objective, effort: &Effort) -> Result<Self, SolveError> {
        let size = admit(game, objective, effort)?;
        let tables = game.tables(objective, size, effort)?;
        Ok(Self { worth: game.worth(&tables), tables, objective })
    }

    /// The same for a position that play need not reach.
    pub fn from_position(
        game: &G,
        objective: Objective,
        state: &G::State,
        effort: &Effort,
    ) -> Result<Self, SolveError> {
        let size = admit(game, objective, effort)?;
        let tables =
            game.tables_from(objective, state, effort)?.map_or_else(|| game.tables(objective, size, effort), Ok)?;
        Ok(Self { worth: game.worth(&tables), tables, objective })
    }

    fn key(game: &G, objective: Objective) -> Option<String> {
        game.cache_key().map(|key| format!("{objective:?}\n{key}"))
    }

    /// The solution that a cache has, if any.
    pub(super) fn recalled(game: &G, objective: Objective, cache: &dyn SolutionCache) -> Option<Self> {
        let tables = G::unpack(&cache.load(&Self::key(game, objective)?)?)?;
        Some(Self { worth: game.worth(&tables), tables, objective })
    }

    /// Solves with a cache, who may have it already.
    pub(super) fn kept(
        game: &G,
        objective: Objective,
        effort: &Effort,
        cache: &dyn SolutionCache,
    ) -> Result<Self, SolveError> {
        if let Some(solution) = Self::recalled(game, objective, cache) {
            return Ok(solution);
        }
        let solution = Self::new(game, objective, &Effort { progress: &*cache.watch(Task::Solving), ..*effort })?;
        if let Some((key, bytes)) = Self::key(game, objective).and_then(|key| Some((key, G::pack(&solution.tables)?))) {
            cache.save(&key, &bytes);
        }
        Ok(solution)
    }

    /// What the whole game is worth.
    pub fn worth(&self) -> Worth {
        self.worth.clone()
    }

    /// How far the true worth may be from that.
    pub fn bound(&self) -> f64 {
        G::bound(&self.tables)
    }
}

impl<G: Solvable> fmt::Debug for Solution<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("objective", &self.objective).finish_non_exhaustive()
    }
}

/// The size of an objective, or why it is refused.
pub(super) fn admit<G: Solvable>(game: &G, objective: Objective, effort: &Effort) -> Result<Size, SolveError> {
    let (seats, allowed) = (objective.seats, game.seats());
    if !allowed.contains(&seats) {
        return Err(SolveError::Seats { seats, allowed: player_counts(&allowed) });
    }
    effort.admit(game.size(objective)?)
}
