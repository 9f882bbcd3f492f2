//! Which differences are more than chance.
//!
//! A margin starts from the normal curve, and is widened wherever the exact distribution of so few
//! wins would pass it more than 5 times in 100.

use statrs::distribution::{Binomial, DiscreteCDF};

use super::estimate::{Sums, allowing_for, tail_allowing_for};
use super::tally::{Tally, WIN};

/// Past so many games the normal curve is as good, and the binomial's own digits run out.
const LIKE_NORMAL: u64 = 1_000_000_000;

/// A difference between two win rates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gap {
    /// Its size.
    pub size: f64,
    /// The most that chance explains.
    pub margin: f64,
}

impl Gap {
    /// Whether chance does not explain it.
    pub fn is_real(self) -> bool {
        self.size.abs() > self.margin
    }
}

impl Tally {
    /// The bots by win rate: each with the next, and the gap between the two.
    pub(super) fn ranking(&self) -> Vec<(usize, usize, Gap)> {
        let mut order: Vec<usize> = (0..self.bots.len()).collect();
        order.sort_by_key(|&bot| std::cmp::Reverse(self.bots[bot].wins.plain));
        order.windows(2).map(|pair| (pair[0], pair[1], self.gap(pair[0], pair[1]))).collect()
    }

    /// For each place in the turn order, how far it is above an equal share.
    pub(super) fn turn_advantage(&self) -> Vec<Gap> {
        let seats = self.sides;
        if seats == 1 {
            return Vec::new();
        }
        // Two places make one comparison, as one's gain is the other's loss.
        let (places, share) = (if seats == 2 { 1 } else { seats }, 1.0 / seats as f64);
        let normal = allowing_for(places) * (share * (1.0 - share) / self.games as f64).sqrt();
        // A game that everybody or nobody wins favours no place.
        let decided: u64 = self.by_winners[1..seats].iter().sum();
        let from_full_ties = i128::from(self.by_winners[seats]) * i128::from(WIN / seats as u32);
        let lead = |wins: i128| (wins as f64 - decided as f64 * share * f64::from(WIN)) / self.all_wins();
        // Shared wins fall between whole ones, so only the next whole win is surely past the limit.
        let slack = i128::from(decided > self.by_winners[1]);
        let [fewest, most] = likely_wins(decided, share, places)
            .map_or([0.0; 2], |[fewest, most]| [fewest - slack, most + slack].map(|wins| lead(wins * i128::from(WIN))));
        let advantage = |wins: &Sums| {
            let size = lead(wins.plain - from_full_ties);
            Gap { size, margin: normal.max(if size < 0.0 { -fewest } else { most }) }
        };
        self.turn_order.iter().map(advantage).collect()
    }

    /// Compares two bots game by game, since one's win is the other's loss. The margin is what
    /// chance gives if they are equal, widened because the pair was picked after seeing the results.
    fn gap(&self, ahead: usize, behind: usize) -> Gap {
        let (a, b, seats) = (&self.bots[ahead], &self.bots[behind], self.bots.len());
        let size = (a.wins.plain - b.wins.plain) as f64 / self.all_wins();
        let squared_differences = a.wins.squared + b.wins.squared - 2 * a.shared_with[behind];
        let pairs = seats * (seats - 1) / 2;
        let normal = allowing_for(pairs) * (squared_differences as f64).sqrt();
        // What one game can put between the two, largest first.
        let steps: Vec<u32> =
            (1..seats).filter(|&winners| self.by_winners[winners] > 0).map(|winners| WIN / winners as u32).collect();
        let margin = match steps[..] {
            // Until every bot has had every seat, the seats alone may explain any gap.
            _ if self.games < seats as u64 => self.all_wins(),
            [step] if squared_differences > 0 => {
                // The sign test, on the games in which just one of the two won.
                let games = (squared_differences / u128::from(step).pow(2)) as u64;
                let lead = likely_wins(games, 0.5, pairs).map_or(0, |[_, most]| 2 * most - i128::from(games));
                normal.max((lead * i128::from(step)) as f64)
            }
            // The correction for continuity.
            [largest, ..] if squared_differences > 0 => normal + f64::from(largest),
            // No game has told them apart, but the next one might.
            _ => allowing_for(pairs) * f64::from(WIN),
        };
        Gap { size, margin: margin / self.all_wins() }
    }

    fn all_wins(&self) -> f64 {
        self.games as f64 * f64::from(WIN)
    }
}

/// The fewest and the most wins that chance explains, in one of so many comparisons.
fn likely_wins(games: u64, chance: f64, comparisons: usize) -> Option<[i128; 2]> {
    let wins = Binomial::new(chance, games).ok().filter(|_| (1..=LIKE_NORMAL).contains(&games))?;
    let (tail, mean) = (tail_allowing_for(comparisons), games as f64 * chance);
    let margin = allowing_for(comparisons) * (mean * (1.0 - chance)).sqrt();
    // From the normal curve's answer. In long runs `cdf` is wrong near the mean, where `inverse_cdf` panics on it.
    let quantile = |(below, guess): (f64, f64)| {
        let mut count = games.min(guess as u64);
        while count > 0 && wins.cdf(count - 1) >= below {
            count -= 1;
        }
        while wins.cdf(count) < below {
            count += 1;
        }
        i128::from(count)
    };
    Some([(tail, mean - margin), (1.0 - tail, mean + margin)].map(quantile))
}
