//! How a trained bot values moves and picks one. This too is part of what a `.bot` file means.

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Need, PlayError};
use dicecup_rules::solve::Goal;

use super::file::{Method, TrainedBot};
use super::model::Outlook;
use super::search::Search;
use crate::position::{Position, Step, Telling};

/// After so many decisions with nothing between them, a bot takes itself to be going in circles.
const LONGEST_RUN: u32 = 200;

/// A move with what it is worth.
pub struct Ranked {
    /// Its place among the position's moves.
    pub index: usize,
    pub outlook: Outlook,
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

    /// The listed moves, best first. No move is worth more than one before it.
    pub fn rank(&self, position: &dyn Position, goal: Goal) -> Result<Vec<Ranked>, PlayError> {
        let (mut search, Method::Search { budget }) = (Search::new(&self.model, goal), self.method);
        let mut branches: Vec<_> = search.branches(position, budget)?.into_iter().enumerate().collect();
        let (order, merit) = (search.order_in(position), search.merit_in(position));
        branches.sort_by_key(|(_, branch)| order(branch));
        let mut ranked: Vec<Ranked> = Vec::with_capacity(branches.len());
        for (index, branch) in branches {
            let before = ranked.last().filter(|before| merit(&before.outlook) < merit(&branch.leaf.outlook));
            ranked.push(Ranked { index, outlook: before.map_or(branch.leaf.outlook, |before| before.outlook.clone()) });
        }
        Ok(ranked)
    }

    /// The places of the listed moves, with the one that it makes first.
    pub fn preferences(
        &self,
        position: &dyn Position,
        restlessness: &mut Restlessness,
        generator: &mut ChaCha,
    ) -> Result<Vec<usize>, PlayError> {
        let mut order: Vec<usize> = self.rank(position, self.goal())?.iter().map(|ranked| ranked.index).collect();
        if (restlessness.moves > self.patience || restlessness.run > LONGEST_RUN) && generator.roll(2) == 1 {
            let other = generator.index(order.len());
            order.swap(0, other);
        }
        let mut next = position.fork();
        next.apply(Step::Move(order[0]), Telling::Silent)?;
        let is_asked_again = matches!(next.need(), need @ Need::Move { .. } if need == position.need());
        *restlessness =
            Restlessness { moves: restlessness.moves + 1, run: if is_asked_again { restlessness.run + 1 } else { 0 } };
        Ok(order)
    }
}
