//! How a trained bot values moves and picks one. This too is part of what a `.bot` file means.

use std::cmp::Reverse;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::PlayError;
use dicecup_rules::solve::Goal;

use super::file::{Method, TrainedBot};
use super::model::{Outlook, Scratch};
use super::sampling::{Choices, draw};
use super::search::Search;
use crate::position::{Position, Step, Telling};

/// After so many decisions with nothing between them, a bot takes itself to be going in circles.
const LONGEST_RUN: u32 = 200;

/// A move with what it is worth.
pub struct Ranked {
    /// Its place among the position's moves.
    pub index: usize,
    pub outlook: Outlook,
    /// How likely it is to be made beside the others, or 0 for all where the best always is.
    weight: u32,
}

/// What a bot counts during one game, so that it keeps none from ending.
#[derive(Debug, Clone, Copy, Default)]
pub struct Restlessness {
    moves: u32,
    run: u32,
}

impl TrainedBot {
    /// What it plays for.
    pub fn goal(&self) -> Goal {
        self.model.goal
    }

    /// The difference in value that an estimate can tell, as a power of ten.
    pub fn precision(&self, goal: Goal) -> f64 {
        if goal == Goal::Win { 0.01 } else { 10_f64.powi(self.model.score_unit.ilog10() as i32 - 2) }
    }

    /// By seat, the chance to win from a position in which a roll is due.
    pub fn chances(&self, position: &dyn Position) -> Vec<f64> {
        let outlook = self.model.estimate(position, &mut Scratch::default());
        (0..position.seats()).map(|seat| outlook.value(Goal::Win, seat)).collect()
    }

    /// The listed moves, best first. No move is worth more than one before it.
    pub fn rank(&self, position: &dyn Position, goal: Goal) -> Result<Vec<Ranked>, PlayError> {
        let mut search = Search::new(&self.model, goal);
        let budget = match self.method {
            Method::Search { budget } => budget,
            Method::Sample { sharpness } => {
                let choices = Choices::new(&self.model, position, &mut search.scratch);
                let (outlooks, merit) = (choices.outlooks(&mut search.scratch), search.merit_in(position));
                let weighed = choices.weights(&outlooks, goal, sharpness).into_iter().zip(outlooks).enumerate();
                let mut ranked: Vec<Ranked> =
                    weighed.map(|(index, (weight, outlook))| Ranked { index, outlook, weight }).collect();
                ranked.sort_by_key(|it| Reverse(merit(&it.outlook)));
                return Ok(ranked);
            }
        };
        let mut branches: Vec<_> = search.branches(position, budget)?.into_iter().enumerate().collect();
        let (order, merit) = (search.order_in(position), search.merit_in(position));
        branches.sort_by_key(|(_, branch)| order(branch));
        let mut ranked: Vec<Ranked> = Vec::with_capacity(branches.len());
        for (index, branch) in branches {
            let before = ranked.last().filter(|before| merit(&before.outlook) < merit(&branch.leaf.outlook));
            ranked.push(Ranked {
                index,
                outlook: before.map_or(branch.leaf.outlook, |before| before.outlook.clone()),
                weight: 0,
            });
        }
        Ok(ranked)
    }

    /// By place, how often it makes each of those moves, if it mixes them.
    pub fn mix(&self, ranked: &[Ranked]) -> Vec<f64> {
        let mut mix = vec![0.0; if matches!(self.method, Method::Sample { .. }) { ranked.len() } else { 0 }];
        let total: u32 = ranked.iter().map(|it| it.weight).sum();
        ranked.iter().filter(|it| it.weight > 0).for_each(|it| mix[it.index] = f64::from(it.weight) / f64::from(total));
        mix
    }

    /// The places of the listed moves, with the one that it makes first.
    pub fn preferences(
        &self,
        position: &dyn Position,
        restlessness: &mut Restlessness,
        generator: &mut ChaCha,
    ) -> Result<Vec<usize>, PlayError> {
        let ranked = self.rank(position, self.goal())?;
        let mut order: Vec<usize> = ranked.iter().map(|it| it.index).collect();
        order[..=draw(ranked.iter().map(|it| it.weight), generator)].rotate_right(1);
        if (restlessness.moves > self.patience || restlessness.run > LONGEST_RUN) && generator.roll(2) == 1 {
            let other = generator.index(order.len());
            order.swap(0, other);
        }
        let is_asked_again = !position.rules().has_secrets() && {
            let mut next = position.fork();
            next.apply(Step::Move(order[0]), Telling::Silent)?;
            next.need() == position.need()
        };
        *restlessness =
            Restlessness { moves: restlessness.moves + 1, run: if is_asked_again { restlessness.run + 1 } else { 0 } };
        Ok(order)
    }
}
