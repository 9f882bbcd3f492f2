//! What a designer wants to know of a table, beyond who wins.
//!
//! A run with a [`Judge`] keeps [`Details`] of each game. The first so many are also played again with a value for every
//! move, for their `tension` and their `options`. The [`findings()`] are what chance does not explain.

mod findings;
mod judge;
mod options;
mod tension;

use dicecup_rules::game::{Outcome, Ranking, side_count};

pub use self::findings::{Finding, findings};
pub use self::judge::Judge;
pub use self::options::{MOVE, OptionSummary};
pub use self::tension::TensionSummary;

use self::options::Options;
use self::tension::Tension;
use super::estimate::{Estimate, Sums};
use super::histogram::{Band, Histogram};
use super::tally::Tally;
use crate::definition::{Instance, RunError};

/// Whole numbers, at most one of each game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Counted {
    games: u64,
    sums: Sums,
    histogram: Histogram,
}

/// How a number varies between games.
#[derive(Debug, Clone)]
pub struct Spread {
    /// Its mean.
    pub mean: Estimate,
    /// Its histogram.
    pub bands: Vec<Band>,
}

impl Counted {
    fn add(&mut self, value: i64) {
        self.games += 1;
        self.sums.add(value);
        self.histogram.add(value);
    }

    fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.sums.merge(&other.sums);
        self.histogram.merge(&other.histogram);
    }

    fn spread(&self) -> Option<Spread> {
        (self.games > 0).then(|| Spread {
            mean: self.sums.estimate(self.games),
            bands: Histogram::bands(&[&self.histogram]).remove(0),
        })
    }
}

/// The part of a tally that only a study has.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Details {
    rounds: Counted,
    /// In turn order.
    place_scores: Vec<Sums>,
    winning_scores: Counted,
    margins: Counted,
    tension: Tension,
    options: Options,
    /// Whether any move's value was not exact, and whether any was in points.
    has_estimates: bool,
    has_points: bool,
    /// Whether any move was worse than another.
    has_costs: bool,
}

/// What those say.
#[derive(Debug, Clone)]
pub struct Study {
    /// The length of a game.
    pub rounds: Spread,
    /// The mean score of whoever moved first, second, and so on.
    pub place_scores: Vec<Estimate>,
    /// That of the side that won, in the games that had one.
    pub winning_scores: Option<Spread>,
    /// How far it was ahead of the best other side.
    pub margins: Option<Spread>,
    /// A table with one side has none.
    pub tension: Option<TensionSummary>,
    /// By question and value.
    pub options: Vec<OptionSummary>,
    /// Whether the values of moves came from a solution.
    pub is_play_exact: bool,
    /// Whether they were chances to win, and not points.
    pub is_for_win: bool,
    /// Whether there were decisions, and by exact values no move was worse than another.
    pub is_all_alike: bool,
}

/// How many sides played a game.
fn sides_of(outcome: &Outcome) -> usize {
    side_count(outcome.scores.len(), outcome.teams)
}

impl Details {
    /// Adds a finished game. It is judged if it has its choices.
    pub(super) fn add(
        &mut self,
        game: &dyn Instance,
        judge: &Judge,
        [number, seed]: [u64; 2],
        outcome: &Outcome,
    ) -> Result<(), RunError> {
        let Outcome { scores, winners, starter, .. } = outcome;
        self.rounds.add(outcome.rounds.into());
        self.place_scores.resize(scores.len(), Sums::default());
        self.place_scores
            .iter_mut()
            .zip(scores.iter().cycle().skip(*starter))
            .for_each(|(sums, &score)| sums.add(score));
        if let Some(&winner) = winners.first() {
            let (sides, sign) = (sides_of(outcome), if game.ranking() == Ranking::Lowest { -1 } else { 1 });
            let total = |side: usize| scores[side..].iter().step_by(sides).sum::<i64>();
            self.winning_scores.add(total(winner));
            let margin =
                (0..sides).filter(|&side| side != winner).map(|side| sign * (total(winner) - total(side))).min();
            if let Some(margin) = margin {
                self.margins.add(margin);
            }
        }
        if let Some(choices) = &outcome.choices {
            let chances = judge.follow(game, seed, (outcome, choices), self)?;
            self.tension.add(number, &chances, outcome);
        }
        Ok(())
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.rounds.merge(&other.rounds);
        self.place_scores.resize(other.place_scores.len(), Sums::default());
        self.place_scores.iter_mut().zip(&other.place_scores).for_each(|(sums, other)| sums.merge(other));
        self.winning_scores.merge(&other.winning_scores);
        self.margins.merge(&other.margins);
        self.tension.merge(&other.tension);
        self.options.merge(&other.options);
        self.has_estimates |= other.has_estimates;
        self.has_points |= other.has_points;
        self.has_costs |= other.has_costs;
    }
}

impl Tally {
    /// What a run with a judge has found.
    pub fn study(&self) -> Option<Study> {
        let details = self.details.as_deref()?;
        let options = details.options.summary(!details.has_estimates);
        Some(Study {
            rounds: details.rounds.spread()?,
            place_scores: details.place_scores.iter().map(|sums| sums.estimate(details.rounds.games)).collect(),
            winning_scores: details.winning_scores.spread(),
            margins: details.margins.spread(),
            tension: details.tension.summary(),
            is_all_alike: !(options.is_empty() || details.has_estimates || details.has_costs),
            options,
            is_play_exact: !details.has_estimates,
            is_for_win: !details.has_points,
        })
    }
}
