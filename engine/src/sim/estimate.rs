//! Means and rates with their 95% intervals.

/// Standard errors on each side of a 95% interval.
pub const Z: f64 = 1.959_963_984_540_054;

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
    pub plain: u128,
    pub squared: u128,
}

impl Sums {
    #[inline]
    pub fn add(&mut self, value: u32) {
        self.plain += u128::from(value);
        self.squared += u128::from(u64::from(value) * u64::from(value));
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
        let (centre, rest) = (self.plain / u128::from(count), self.plain % u128::from(count));
        let centred = self.squared - centre * (self.plain + rest);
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

    /// The mean of values from 0 to `whole` as a rate, with Wilson's interval, which stays honest
    /// near 0 and 1. Shared wins vary less than whole ones, so they count as more games.
    pub fn rate(&self, count: u64, whole: u32) -> Estimate {
        let rate = self.mean(count) / f64::from(whole);
        let spread = self.spread(count) / f64::from(whole).powi(2);
        let games = count as f64 * if spread > 0.0 { rate * (1.0 - rate) / spread } else { 1.0 };
        let pull = Z * Z / games;
        let margin = Z * (rate * (1.0 - rate) / games + pull / (4.0 * games)).sqrt();
        let [low, high] = [-margin, margin].map(|margin| (rate + pull / 2.0 + margin) / (1.0 + pull));
        Estimate { mean: rate, interval: Some([low.clamp(0.0, rate), high.clamp(rate, 1.0)]) }
    }
}

/// The 97.5th percentile of Student's t: exact for few degrees of freedom, then by its series in them.
pub fn student(freedom: u64) -> f64 {
    let exact = [12.706, 12.706, 4.303, 3.182, 2.776, 2.571];
    let series = [Z, 2.372_271, 2.822_499, 2.555_850].into_iter().rev();
    exact.get(freedom as usize).copied().unwrap_or_else(|| series.fold(0.0, |sum, term| term + sum / freedom as f64))
}

/// The standard errors that keep the chance of any false alarm among so many comparisons at 5%.
pub fn allowing_for(comparisons: usize) -> f64 {
    let by_count = [
        (1, Z),
        (3, 2.394),
        (4, 2.498),
        (6, 2.638),
        (10, 2.807),
        (21, 3.038),
        (45, 3.261),
        (100, 3.481),
        (1000, 4.056),
    ];
    by_count.into_iter().find(|(most, _)| comparisons <= *most).map_or(4.417, |(_, errors)| errors)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(values: &[u32]) -> Sums {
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
        assert_eq!(rounded(sums(&[2, 4, 9]).estimate(3)), "5.0000 [-3.9574, 13.9574]");
        assert_eq!(rounded(sums(&[1; 8]).rate(10, 1)), "0.8000 [0.4902, 0.9433]");
        assert_eq!(rounded(sums(&[]).rate(10, 1)), "0.0000 [0.0000, 0.2775]");
        assert_eq!(format!("{:.3} {:.3}", student(10), student(100)), "2.228 1.984");
        assert_eq!(sums(&[7]).estimate(1).interval, None);
    }

    #[test]
    fn large_scores_keep_their_small_spread() {
        assert!((sums(&[120_000_000, 120_000_001, 120_000_002]).deviation(3) - 1.0).abs() < 1e-12);
    }
}
