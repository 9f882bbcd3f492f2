//! What a tally says: rates, means, and which differences are more than chance.

use super::estimate::Estimate;
use super::histogram::{Band, Histogram};
use super::notes::NoteSummary;
use super::tally::{BotTally, Notable, Tally, WIN};
use super::verdict::Gap;

/// One bot's results.
#[derive(Debug, Clone)]
pub struct BotSummary {
    /// A win that k players share counts 1/k.
    pub win_rate: Estimate,
    /// Its final scores.
    pub score: Estimate,
    /// Their standard deviation.
    pub score_deviation: f64,
    /// Their histogram, in the same bands for every bot.
    pub bands: Vec<Band>,
    /// The means of the game's own measures.
    pub measures: Vec<f64>,
}

/// The results of a run.
#[derive(Debug, Clone)]
pub struct Summary {
    /// Games finished.
    pub games: u64,
    /// Single dice rolled in all.
    pub rolls: u64,
    /// Moves chosen from more than one, in all.
    pub decisions: u64,
    /// Rounds in a game.
    pub mean_rounds: f64,
    /// The teams, or else the seats.
    pub sides: usize,
    /// The share of games whose win was shared between sides.
    pub tie_rate: f64,
    /// The share that nobody won.
    pub no_winner_rate: f64,
    /// In the plan's order.
    pub bots: Vec<BotSummary>,
    /// The bots by win rate: each with the next, and the gap between the two.
    pub ranking: Vec<(usize, usize, Gap)>,
    /// The win rate of whoever moved first, second, and so on.
    pub turn_order: Vec<Estimate>,
    /// For each place in the turn order, how far it is above an equal share.
    pub turn_advantage: Vec<Gap>,
    /// The game with the highest score.
    pub highest: Notable,
    /// The game with the lowest score.
    pub lowest: Notable,
    /// The game with the most rolls.
    pub longest: Notable,
    /// In the order of their names.
    pub notes: Vec<NoteSummary>,
}

impl Tally {
    /// The statistics of at least one game.
    pub fn summary(&self) -> Summary {
        let games = self.games;
        let histograms: Vec<&Histogram> = self.bots.iter().map(|bot| &bot.histogram).collect();
        let summarize = |(bot, bands): (&BotTally, Vec<Band>)| BotSummary {
            win_rate: bot.wins.rate(games, WIN),
            score: bot.scores.estimate(games),
            score_deviation: bot.scores.deviation(games),
            bands,
            measures: bot.measures.iter().map(|&sum| sum as f64 / games as f64).collect(),
        };
        Summary {
            games,
            rolls: self.rolls,
            decisions: self.decisions,
            mean_rounds: self.rounds as f64 / games as f64,
            bots: self.bots.iter().zip(Histogram::bands(&histograms)).map(summarize).collect(),
            tie_rate: self.by_winners[2..].iter().sum::<u64>() as f64 / games as f64,
            sides: self.sides,
            no_winner_rate: self.by_winners[0] as f64 / games as f64,
            ranking: self.ranking(),
            turn_order: self.turn_order.iter().map(|wins| wins.rate(games, WIN)).collect(),
            turn_advantage: self.turn_advantage(),
            highest: self.highest,
            lowest: self.lowest,
            longest: self.longest,
            notes: self.notes.summary(games),
        }
    }
}
