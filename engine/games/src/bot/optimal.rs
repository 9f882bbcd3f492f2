//! The bot `optimal`.

use std::sync::Arc;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::solve::turns::{Decision, Policy, Reads};
use dicecup_rules::solve::{Adviser, Effort, Shared, Solution, Solutions, Solvable, SolveError};

use super::{Bot, BotError};

/// About the work of one decision, in the steps of [`dicecup_rules::solve::Size`].
const DECISION_STEPS: f64 = 400.0;
const TOO_LARGE: &str = "this game is too large to solve; 'dicecup solve' says how large";

/// Plays the exact solution. Nothing is solved until it must choose.
pub struct Optimal<G: Solvable> {
    game: Arc<G>,
    solution: Arc<Shared<G>>,
    adviser: Option<Adviser<G>>,
    /// Whether the game began from a given position.
    is_placed: bool,
}

impl<G: Solvable> Optimal<G> {
    pub fn new(game: &Arc<G>, seats: usize, solutions: &Solutions) -> Result<Self, BotError> {
        match solutions.prepare(game, game.objective_at(seats)) {
            Ok(solution) => Ok(Self { game: Arc::clone(game), solution, adviser: None, is_placed: false }),
            Err(SolveError::Unsolved { solved, .. }) => Err(BotError::Unsuited(solved.to_owned())),
            Err(SolveError::TooLarge(_)) => Err(BotError::Unsuited(TOO_LARGE.to_owned())),
            Err(error) => Err(error.into()),
        }
    }

    /// The same for the solver, which asks in any order about what can follow a given position.
    pub fn beginning(mut self, from: Option<&G::State>) -> Result<Self, SolveError> {
        if let Some(state) = from {
            let solution = Solution::from_position(&*self.game, self.solution.objective(), state, &Effort::default())?;
            self.adviser = Some(Adviser::new(&self.game, Arc::new(solution)));
        }
        Ok(self)
    }

    /// The move that is so many places below the best. Where best play mixes, the best is drawn.
    pub fn ranked(&mut self, state: &G::State, rank: usize, generator: &mut ChaCha) -> Result<G::Move, SolveError> {
        let adviser = self.adviser(state)?;
        match adviser.mix().filter(|_| rank == 0).map(|mix| generator.weighted(mix)) {
            None => Ok(adviser.ranked(state, rank)),
            Some(drawn) => Ok(self.game.nth_move(state, drawn)),
        }
    }

    /// The adviser, turned to a position.
    fn adviser(&mut self, state: &G::State) -> Result<&mut Adviser<G>, SolveError> {
        match &mut self.adviser {
            Some(adviser) => adviser,
            unsolved => {
                let solution =
                    self.solution.serving(&self.game, self.is_placed.then_some(state), &Effort::default())?;
                unsolved.insert(Adviser::new(&self.game, solution))
            }
        }
        .look_at(state)
    }
}

impl<G: Solvable> Policy<G> for Optimal<G> {
    fn decide(&mut self, state: &G::State) -> Result<Decision, SolveError> {
        let adviser = self.adviser(state)?;
        if let Some(mix) = adviser.mix() {
            return Ok(Decision { mix: mix.to_vec(), steps: DECISION_STEPS, ..Decision::default() });
        }
        let (best, properties) = (adviser.best(state).0, adviser.plays_by_round().then(|| "round".to_owned()));
        let reads = Reads { properties: properties.into_iter().collect(), is_whole: true };
        let option = self.game.moves(state).position(|listed| listed == best);
        Ok(Decision { option, reads, steps: DECISION_STEPS, ..Decision::default() })
    }
}

impl<G: Solvable> Bot<G> for Optimal<G> {
    fn expect_any_position(&mut self) {
        self.is_placed = true;
    }

    fn choose(&mut self, _game: &G, state: &G::State, generator: &mut ChaCha) -> Result<G::Move, BotError> {
        Ok(self.ranked(state, 0, generator)?)
    }
}
