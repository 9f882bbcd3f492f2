//! What the moves of a position are worth: exactly where there is a solution, and else by `expert`'s estimate.

use dicecup_rules::game::{PlayError, Ranking, side_count};
use dicecup_rules::solve::{Adviser, Effort, Goal, Objective, SolveError, Solver};

use super::{Origin, Playable, Position, Step, Telling, TypedPosition};
use crate::expert::{Experts, is_known_too_large};

/// A move that best play makes this often is no mistake.
const OFTEN: f64 = 0.01;

/// Who is asked for values.
#[derive(Clone, Copy)]
pub struct Counsel<'a> {
    /// The run's solutions and trained bots.
    pub experts: &'a Experts,
    /// How long a solution is waited for.
    pub patience: Patience<'a>,
    /// What the values are to measure. Without one, it is what `optimal` plays for, or in a hurry what `expert` does.
    pub goal: Option<Goal>,
}

impl<'a> Counsel<'a> {
    /// That of a player who is waiting.
    pub fn hurried(experts: &'a Experts) -> Self {
        Self { experts, patience: Patience::Hurried, goal: None }
    }
}

/// How long a solution is waited for.
#[derive(Clone, Copy)]
pub enum Patience<'a> {
    /// As long as this allows.
    Solving(&'a Effort<'a>),
    /// As long as `expert` would. The values then do not depend on what has been solved before.
    AsExpert,
    /// As long as `expert` would, unless the solution is there already.
    Hurried,
}

/// Why there are no values.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    /// The solver has met a fault.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The game has failed, or does not end.
    #[error(transparent)]
    Play(#[from] PlayError),
}

/// The values of a position's moves, for the seat that must move.
pub struct MoveValues {
    /// What they measure.
    pub goal: Goal,
    /// In the order of [`Position::moves`].
    pub values: Vec<f64>,
    /// The place of the best move.
    pub best: usize,
    /// How often to make each move, in a game with secrets.
    pub mix: Vec<f64>,
    /// By seat, the chance to win after it, where that is known.
    pub chances: Vec<f64>,
    /// Which score is the best.
    pub ranking: Ranking,
    /// What they are good to, as a power of ten, unless they are exact.
    pub precision: Option<f64>,
    /// Why the solver gave none, if it was asked.
    pub refusal: Option<SolveError>,
    /// How far apart rounding may have put two equal values.
    tolerance: f64,
}

/// The nearest multiple of a power of ten.
pub fn rounded(value: f64, precision: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (value / precision).round() / precision.recip() + 0.0
}

impl MoveValues {
    /// A value or a difference, with no more digits than it is good for.
    pub fn rounded(&self, value: f64) -> f64 {
        self.precision.map_or(value, |precision| rounded(value, precision))
    }

    /// What a move gives up beside the best: exactly 0 for one that is as good, as far as can be told.
    pub fn cost(&self, index: usize) -> f64 {
        let cost = self.goal.merit(self.ranking, self.values[self.best] - self.values[index]);
        let is_in_mix = self.mix.get(index).is_some_and(|&chance| chance >= OFTEN);
        if cost > self.tolerance && !is_in_mix { self.rounded(cost) } else { 0.0 }
    }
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

    /// The best values that can be had. The game is solved or learned now, unless it has been.
    fn move_values(&self, position: &dyn Position, counsel: Counsel) -> Result<MoveValues, ValueError>;

    /// By seat, the estimated chance to win at the start of a turn, in a game without decisions.
    fn chances_by_luck(&self, position: &dyn Position, experts: &Experts) -> Result<Vec<f64>, PlayError>;
}

impl<G: Playable> Origin<G> {
    fn exact(
        &self,
        position: &dyn Position,
        goal: Goal,
        (values, best): (Vec<f64>, G::Move),
        tolerance: f64,
    ) -> MoveValues {
        let typed = TypedPosition::<G>::of(position);
        let (best, mover) = (typed.index_of(best), self.game.seat_to_move(&typed.state));
        let sides = side_count(position.seats(), self.game.teams());
        let seats = if goal == Goal::Win && sides <= 2 { position.seats() } else { 0 };
        let chances = (0..seats)
            .map(|seat| if seat % sides == mover % sides { values[best] } else { 1.0 - values[best] })
            .collect();
        MoveValues {
            goal,
            values,
            best,
            mix: Vec::new(),
            chances,
            ranking: self.game.ranking(),
            precision: None,
            refusal: None,
            tolerance,
        }
    }

    fn estimated(&self, position: &dyn Position, counsel: Counsel) -> Result<MoveValues, PlayError> {
        let (bot, seat) =
            (counsel.experts.trained(&self.game, position.seats())?, self.game.seat_to_move(Self::state(position)));
        let goal = counsel.goal.unwrap_or(bot.goal());
        let (ranked, mut values) = (bot.rank(position, goal)?, vec![0.0; position.move_count()]);
        for it in &ranked {
            values[it.index] = it.outlook.value(goal, seat);
        }
        if self.game.unlisted_move(Self::state(position)).is_some() {
            let mut after = position.fork();
            after.apply(Step::Move(values.len()), Telling::Silent)?;
            values.push(bot.rank(&*after, goal)?[0].outlook.value(goal, seat));
        }
        let seats = if goal == Goal::Win { position.seats() } else { 0 };
        let chances = (0..seats).map(|seat| ranked[0].outlook.value(goal, seat)).collect();
        let (ranking, precision) = (self.game.ranking(), bot.precision(goal));
        let best = ranked[0].index;
        Ok(MoveValues {
            goal,
            values,
            best,
            mix: bot.mix(&ranked),
            chances,
            ranking,
            precision: Some(precision),
            refusal: None,
            tolerance: precision,
        })
    }

    /// What the solver may spend on an objective, unless it is not to be asked.
    fn effort_for<'a>(&self, objective: Objective, counsel: Counsel<'a>) -> Option<Effort<'a>> {
        let (game, experts) = (&self.game, counsel.experts);
        let is_at_hand =
            || experts.solutions.prepare(game, objective).is_ok_and(|shared| shared.at_hand(game).is_some());
        match counsel.patience {
            // A late position may be solved where the whole game is not.
            Patience::Solving(effort) => {
                (effort.force || self.given.is_some() || !is_known_too_large(&**game)).then_some(*effort)
            }
            Patience::AsExpert => experts.is_quickly_solved(game, objective).then(Effort::default),
            Patience::Hurried => (experts.is_quickly_solved(game, objective) || (self.given.is_none() && is_at_hand()))
                .then(Effort::default),
        }
    }
}

impl<G: Playable> Valuing for Origin<G> {
    fn chances_by_luck(&self, position: &dyn Position, experts: &Experts) -> Result<Vec<f64>, PlayError> {
        Ok(experts.trained(&self.game, position.seats())?.chances(position))
    }

    fn exact_values(
        &self,
        position: &dyn Position,
        objective: Objective,
        solver: Solver,
    ) -> Result<MoveValues, SolveError> {
        let (state, mut advisers) = (Self::state(position), self.advisers.borrow_mut());
        let at = advisers.iter().position(|(known, _)| *known == objective).unwrap_or(advisers.len());
        if at == advisers.len() {
            let solution = solver.serving(&self.game, objective, self.given.as_ref());
            advisers.push((objective, solution.map(|solution| Adviser::new(&self.game, solution))));
        }
        let adviser = advisers[at].1.as_mut().map_err(|refusal| refusal.clone())?.look_at(state)?;
        let best = adviser.best(state).0;
        let mut values: Vec<f64> = adviser.listed().iter().map(|&(_, value)| value).collect();
        values.extend(self.game.unlisted_move(state).map(|unlisted| adviser.value(state, unlisted)));
        let mut exact = self.exact(position, objective.goal, (values, best), adviser.tolerance());
        if let Some(mix) = adviser.mix() {
            exact.best = (0..mix.len()).rev().max_by(|&a, &b| mix[a].total_cmp(&mix[b])).unwrap_or(0);
            exact.mix = mix.to_vec();
        }
        Ok(exact)
    }

    fn move_values(&self, position: &dyn Position, counsel: Counsel) -> Result<MoveValues, ValueError> {
        /// Chances this close count as equal.
        const TOLERANCE: f64 = 1e-9;
        if counsel.goal.map_or(!matches!(counsel.patience, Patience::Solving(_)), |goal| goal == Goal::Win)
            && let Some(endgame) = self.game.endgame(&mut self.endgame.borrow_mut(), Self::state(position))
        {
            return Ok(self.exact(position, Goal::Win, endgame, TOLERANCE));
        }
        let objective = self.game.objective_for(position.seats(), counsel.goal);
        let solutions = &counsel.experts.solutions;
        let solve = |effort: Effort| self.exact_values(position, objective, Solver { solutions, effort: &effort });
        match self.effort_for(objective, counsel).map(solve) {
            Some(Ok(exact)) => Ok(exact),
            Some(Err(fault @ SolveError::Failed(_))) => Err(fault.into()),
            unsolved => {
                Ok(MoveValues { refusal: unsolved.and_then(Result::err), ..self.estimated(position, counsel)? })
            }
        }
    }
}
