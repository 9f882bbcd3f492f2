//! Plays a game again, with a value for every move.

use std::sync::Arc;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Need, Outcome};
use dicecup_rules::solve::Goal;

use super::{Details, sides_of};
use crate::definition::{Instance, RunError};
use crate::expert::Experts;
use crate::position::{Counsel, MoveValues, Patience, Position, Step, Telling, ValueError};

/// What values the moves of a run.
#[derive(Debug, Clone)]
pub struct Judge {
    /// The solutions and trained bots.
    pub experts: Arc<Experts>,
    /// So many of the first games are judged.
    pub games: u64,
    /// Whether `optimal` plays, so that there is a solution even of a large game.
    pub has_solution: bool,
}

impl Judge {
    fn values(&self, position: &dyn Position, goal: Option<Goal>) -> Result<MoveValues, RunError> {
        let patience = if self.has_solution { Patience::Hurried } else { Patience::AsExpert };
        match position.rules().move_values(position, Counsel { experts: &self.experts, patience, goal }) {
            Ok(values) => Ok(values),
            Err(ValueError::Play(error)) => Err(error.into()),
            Err(ValueError::Solve(error)) => Err(RunError::Unvalued(error.into())),
        }
    }

    /// Counts a game's options, and gives each seat's chance to win in each turn.
    pub(super) fn follow(
        &self,
        game: &dyn Instance,
        seed: u64,
        (outcome, choices): (&Outcome, &[usize]),
        details: &mut Details,
    ) -> Result<Vec<Vec<f64>>, RunError> {
        let mut position = game.first_position(outcome.scores.len(), Telling::Silent)?;
        let (mut dice, mut choices, mut chances, mut last_turn) = (ChaCha::new(seed), choices.iter(), Vec::new(), None);
        let (is_contest, is_luck) = (sides_of(outcome) > 1, !game.has_decisions() && !game.has_secrets());
        // Each seat has its own idea of the chances where there are secrets, so only one is asked.
        let viewer = game.has_secrets().then(|| outcome.winners.first().copied().unwrap_or(0));
        loop {
            let turn = Some((position.round(), position.turn()));
            let is_due = is_contest && turn != last_turn;
            let step = match position.need() {
                Need::Over => return Ok(chances),
                Need::Roll { sides } => {
                    if is_due && is_luck {
                        chances.push(position.rules().chances_by_luck(&*position, &self.experts)?);
                        last_turn = turn;
                    }
                    Step::Roll(dice.roll(sides))
                }
                Need::Move { .. } if position.move_count() == 1 => Step::Move(0),
                Need::Move { seat } => {
                    let (chosen, mut values) = (choices.next().copied().unwrap_or(0), self.values(&*position, None)?);
                    details.has_estimates |= values.precision.is_some();
                    details.has_points |= values.goal == Goal::Score;
                    details.has_costs |= (0..position.move_count()).any(|at| values.cost(at) > 0.0);
                    details.options.add(&*position, &values, chosen);
                    if is_due && viewer.is_none_or(|viewer| viewer == seat) {
                        if values.chances.is_empty() {
                            values = self.values(&*position, Some(Goal::Win))?;
                        }
                        chances.extend(Some(values.chances).filter(|chances| !chances.is_empty()));
                        last_turn = turn;
                    }
                    Step::Move(chosen)
                }
            };
            position.apply(step, Telling::Silent)?;
        }
    }
}
