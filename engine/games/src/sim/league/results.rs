//! What a league came to.

use std::collections::HashMap;

use dicecup_rules::dice::ChaCha;

use super::wins::{Wins, overall_rate};
use crate::definition::RunError;
use crate::sim::batches::FailedGame;
use crate::sim::estimate::Estimate;

/// One game.
#[derive(Debug, Clone, Copy)]
pub struct Fixture {
    /// Its seed.
    pub seed: u64,
    /// By seat. A number past the last bot's is `random`.
    pub bots: [usize; 2],
}

/// What went wrong with a bot or a pair.
#[derive(Debug, Clone)]
pub struct Mishap {
    /// The message.
    pub error: String,
    /// Where, unless it was while loading.
    pub game: Option<Fixture>,
    /// Whether more rounds might have let that game end.
    pub is_past_max_rounds: bool,
}

impl Mishap {
    /// That of a bot which did not load.
    pub(super) fn in_loading(error: String) -> Self {
        Self { error, game: None, is_past_max_rounds: false }
    }
}

/// How a pair ended.
pub enum Pair<'a> {
    /// With each one's share of the wins.
    Played([Estimate; 2]),
    /// One of the two has forfeited, or both have.
    Forfeited([bool; 2]),
    /// The game itself failed or did not end, and both lose.
    Failed(&'a Mishap),
}

impl Pair<'_> {
    /// The share of the wins of the first or the second.
    pub fn rate(&self, side: usize) -> Estimate {
        let mean = match self {
            Self::Played(rates) => return rates[side],
            Self::Forfeited(has_forfeited) => f64::from(!has_forfeited[side]),
            Self::Failed(_) => 0.0,
        };
        Estimate { mean, interval: Some([mean; 2]) }
    }
}

/// One bot's results in all its pairs that have ended.
pub struct Standing {
    /// Its place in the list.
    pub bot: usize,
    /// Its games, forfeited ones included.
    pub games: u64,
    /// `None` without any.
    pub win_rate: Option<Estimate>,
}

/// The pairs that have ended, and the bots that have forfeited.
pub struct Results {
    seeds: u64,
    /// By bot, why it has forfeited.
    pub forfeits: Vec<Option<Mishap>>,
    /// By the pair as it played.
    pairs: HashMap<[usize; 2], Result<Wins, Mishap>>,
    /// Whether these are from before its end.
    pub was_interrupted: bool,
}

impl Results {
    pub(super) fn new(seeds: u64, forfeits: Vec<Option<Mishap>>) -> Self {
        Self { seeds, forfeits, pairs: HashMap::new(), was_interrupted: true }
    }

    /// Whether a bot loses all its games.
    pub fn has_forfeited(&self, bot: usize) -> bool {
        self.forfeits.get(bot).is_some_and(Option::is_some)
    }

    pub(super) fn add(&mut self, pair: [usize; 2], wins: Wins) {
        self.pairs.insert(pair, Ok(wins));
    }

    pub(super) fn forfeit(&mut self, bot: usize, mishap: Mishap) {
        if let Some(forfeit) = self.forfeits.get_mut(bot) {
            forfeit.get_or_insert(mishap);
        }
    }

    /// Lays a failed game at the door of its bot, or else of its pair.
    pub(super) fn blame(&mut self, pair: [usize; 2], run_seed: u64, FailedGame { number, error }: FailedGame) {
        let seed = ChaCha::game_seeds(run_seed, number / 2).next().unwrap_or_default();
        let game = Some(Fixture { seed, bots: if number % 2 == 0 { pair } else { [pair[1], pair[0]] } });
        let mishap = Mishap { error: error.to_string(), game, is_past_max_rounds: error.is_past_max_rounds() };
        match error {
            RunError::Bot { bot, .. } | RunError::Seating { bot, .. } => self.forfeit(bot, mishap),
            RunError::Play(_) | RunError::Outlasted { .. } | RunError::Unvalued(_) => {
                drop(self.pairs.insert(pair, Err(mishap)));
            }
        }
    }

    /// A pair's record, and which side of it is `bot`'s.
    fn record(&self, bot: usize, other: usize) -> Option<(&Result<Wins, Mishap>, usize)> {
        let as_first = self.pairs.get(&[bot, other]).map(|record| (record, 0));
        as_first.or_else(|| Some((self.pairs.get(&[other, bot])?, 1)))
    }

    /// How two bots did, in this order, unless the league was stopped before that.
    pub fn pair(&self, bots: [usize; 2]) -> Option<Pair<'_>> {
        let has_forfeited = bots.map(|bot| self.has_forfeited(bot));
        if has_forfeited.contains(&true) {
            return Some(Pair::Forfeited(has_forfeited));
        }
        Some(match self.record(bots[0], bots[1])? {
            (Ok(wins), side) => Pair::Played([side, 1 - side].map(|side| wins.rate(side, self.seeds))),
            (Err(mishap), _) => Pair::Failed(mishap),
        })
    }

    /// Best first. Equal ones keep the order of the list, but for those that have forfeited.
    pub fn standings(&self) -> Vec<Standing> {
        let mut standings: Vec<Standing> = (0..self.forfeits.len()).map(|bot| self.standing(bot)).collect();
        let rate = |standing: &Standing| standing.win_rate.map_or(0.0, |rate| rate.mean);
        standings.sort_by(|a, b| {
            rate(b).total_cmp(&rate(a)).then(self.has_forfeited(a.bot).cmp(&self.has_forfeited(b.bot)))
        });
        standings
    }

    fn standing(&self, bot: usize) -> Standing {
        let (mut played, mut pairs, mut walkovers) = (Vec::new(), 0_u32, 0.0);
        for other in (0..self.forfeits.len()).filter(|&other| other != bot) {
            match self.record(bot, other) {
                _ if self.has_forfeited(bot) => {}
                _ if self.has_forfeited(other) => walkovers += 1.0,
                Some((Ok(wins), side)) => played.push((wins, side)),
                Some((Err(_), _)) => {}
                None => continue,
            }
            pairs += 1;
        }
        // Only the games that were played are uncertain.
        let rate = if played.is_empty() {
            Estimate { mean: 0.0, interval: Some([0.0; 2]) }
        } else {
            overall_rate(&played, self.seeds)
        };
        let of_all = |rate: f64| (rate * played.len() as f64 + walkovers) / f64::from(pairs);
        let win_rate = (pairs > 0)
            .then(|| Estimate { mean: of_all(rate.mean), interval: rate.interval.map(|ends| ends.map(of_all)) });
        Standing { bot, games: 2 * self.seeds * u64::from(pairs), win_rate }
    }
}
