//! Means and rates with their 95% intervals.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// How often an interval may miss, or a difference be called real where there is none.
const FALSE_ALARMS: f64 = 0.05;
/// The wins, and as many losses, that are added to a spread. Two leave it too small among many ties.
const IMAGINED: f64 = 3.0;

/// A mean, and the interval that holds the true value 95 times in 100.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    /// The mean of the games played.
    pub mean: f64,
    /// Its interval. One game gives none for a score.
    pub interval: Option<[f64; 2]>,
}

/// The sum of some whole numbers, and of their squares.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Sums {
    pub plain: i128,
    pub squared: u128,
}

impl Sums {
    #[inline]
    pub fn add(&mut self, value: i64) {
        self.plain += i128::from(value);
        self.squared += u128::from(value.unsigned_abs()).pow(2);
    }

    pub fn merge(&mut self, other: &Self) {
        self.plain += other.plain;
        self.squared += other.squared;
    }

    pub fn mean(&self, count: u64) -> f64 {
        self.plain as f64 / count as f64
    }

    /// The mean squared distance from the mean. Centring in whole numbers first loses no digits.
    fn spread(&self, count: u64) -> f64 {
        let (centre, rest) = (self.plain / i128::from(count), self.plain % i128::from(count));
        let centred = self.squared as i128 - centre * (self.plain + rest);
        (centred as f64 / count as f64 - (rest as f64 / count as f64).powi(2)).max(0.0)
    }

    /// The sample standard deviation; 0 for one value.
    pub fn deviation(&self, count: u64) -> f64 {
        (self.spread(count) * count as f64 / (count.max(2) - 1) as f64).sqrt()
    }

    /// The mean, with Student's interval.
    pub fn estimate(&self, count: u64) -> Estimate {
        let mean = self.mean(count);
        let margin = || student(count - 1) * self.deviation(count) / (count as f64).sqrt();
        Estimate { mean, interval: (count > 1).then(|| [mean - margin(), mean + margin()]) }
    }

    /// The mean of values from 0 to `whole`, as a rate.
    pub fn rate(&self, count: u64, whole: u32) -> Estimate {
        let whole = f64::from(whole);
        rate_of(self.mean(count) / whole, self.spread(count) / whole.powi(2), count, allowing_for(1))
    }
}

/// The mean of so many values from 0 to 1, whose mean squared distance from it is `spread`. Its interval is
/// Wilson's of so many standard errors, which stays honest near 0 and 1.
pub fn rate_of(rate: f64, spread: f64, count: u64, errors: f64) -> Estimate {
    let games = effective_games(rate, spread, count);
    let [low, high] = [-errors, errors].map(|errors| wilson(rate, games, errors));
    Estimate { mean: rate, interval: Some([low.clamp(0.0, rate), high.clamp(rate, 1.0)]) }
}

/// How many whole wins and losses would say as much: values between 0 and 1 vary less, and so count as more.
/// A spread that comes from a few odd values is too often too small, so some are imagined at both ends.
fn effective_games(rate: f64, spread: f64, count: u64) -> f64 {
    let count = count as f64;
    let all = count + 2.0 * IMAGINED;
    let centre = (count * rate + IMAGINED) / all;
    let seen = count * (spread + (rate - centre).powi(2));
    let imagined = IMAGINED * (centre.powi(2) + (1.0 - centre).powi(2));
    count * centre * (1.0 - centre) * all / (seen + imagined)
}

/// One end of Wilson's interval: the lower for negative `errors`.
fn wilson(rate: f64, games: f64, errors: f64) -> f64 {
    let pull = errors * errors / games;
    (rate + pull / 2.0 + errors * (rate * (1.0 - rate) / games + pull / (4.0 * games)).sqrt()) / (1.0 + pull)
}

/// The 97.5th percentile of Student's t.
pub fn student(freedom: u64) -> f64 {
    // Past this the two agree to six digits, and the inverse of t loses its own.
    const LIKE_NORMAL: u64 = 1_000_000;
    match StudentsT::new(0.0, 1.0, freedom as f64) {
        Ok(student) if freedom < LIKE_NORMAL => student.inverse_cdf(1.0 - FALSE_ALARMS / 2.0),
        _ => allowing_for(1),
    }
}

/// The standard errors that keep the chance of any false alarm among so many comparisons at 5%.
pub fn allowing_for(comparisons: usize) -> f64 {
    Normal::standard().inverse_cdf(1.0 - tail_allowing_for(comparisons))
}

/// The chance of a false alarm that is left for each direction of each comparison.
pub fn tail_allowing_for(comparisons: usize) -> f64 {
    FALSE_ALARMS / 2.0 / comparisons as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(values: &[i64]) -> Sums {
        let mut sums = Sums::default();
        for &value in values {
            sums.add(value);
        }
        sums
    }

    fn rounded(estimate: Estimate) -> String {
        format!("{:.4} {:.4?}", estimate.mean, estimate.interval.unwrap())
    }

    #[test]
    fn intervals_match_worked_examples() {
        assert_eq!(rounded(sums(&[2, 4, 9]).estimate(3)), "5.0000 [-3.9567, 13.9567]");
        assert_eq!(rounded(sums(&[1; 8]).rate(10, 1)), "0.8000 [0.4902, 0.9433]");
        assert_eq!(rounded(sums(&[]).rate(10, 1)), "0.0000 [0.0000, 0.2775]");
        assert_eq!(format!("{:.3} {:.3}", student(10), student(100)), "2.228 1.984");
        assert_eq!(format!("{:.3} {:.3}", student(999_999), allowing_for(15 * 14 / 2)), "1.960 3.494");
        assert_eq!(rounded(sums(&[-2, -4, -9]).estimate(3)), "-5.0000 [-13.9567, 3.9567]");
        assert_eq!(sums(&[7]).estimate(1).interval, None);
    }

    #[test]
    fn large_scores_keep_their_small_spread() {
        assert!((sums(&[120_000_000, 120_000_001, 120_000_002]).deviation(3) - 1.0).abs() < 1e-12);
    }
}
