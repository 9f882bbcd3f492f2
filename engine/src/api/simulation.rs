//! The results of many games.

use dicecup_games::sim::{self, Summary};

/// What [`Game::simulate`](super::Game::simulate) found: the figures of `dicecup sim`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Simulation {
    /// How many games were played.
    pub games: u64,
    /// In the order in which the bots were given.
    pub bots: Vec<BotResult>,
    /// The index of the bot that wins most, if its lead over the next is more than chance explains.
    pub best: Option<usize>,
    /// The win rate of whoever moved first, second, and so on.
    pub turn_order: Vec<Estimate>,
    /// The share of games whose win was shared.
    pub tie_rate: f64,
    /// The mean number of rounds in a game.
    pub mean_rounds: f64,
}

/// One bot's results in a [`Simulation`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct BotResult {
    /// Its name, with a number if it is repeated.
    pub name: String,
    /// From 0 to 1. A win that k players share counts 1/k.
    pub win_rate: Estimate,
    /// Its final score.
    pub score: Estimate,
}

/// A mean of the games played, and how sure it is.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The ends of the interval that holds the true value 95 times in 100. One game gives none for a score.
    pub interval: Option<[f64; 2]>,
}

impl Simulation {
    pub(super) fn of(summary: Summary, names: Vec<String>) -> Self {
        let estimate = |sim::Estimate { mean, interval }| Estimate { mean, interval };
        let result = |(bot, name): (sim::BotSummary, String)| BotResult {
            name,
            win_rate: estimate(bot.win_rate),
            score: estimate(bot.score),
        };
        Self {
            games: summary.games,
            bots: summary.bots.into_iter().zip(names).map(result).collect(),
            best: summary.ranking.first().filter(|(_, _, gap)| gap.is_real()).map(|&(ahead, ..)| ahead),
            turn_order: summary.turn_order.into_iter().map(estimate).collect(),
            tie_rate: summary.tie_rate,
            mean_rounds: summary.mean_rounds,
        }
    }
}
