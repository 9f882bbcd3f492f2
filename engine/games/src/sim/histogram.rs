//! Counts scores in a fixed amount of memory.

/// Bins on each side of 0.
const MAX_BINS: usize = 2000;
const MAX_BANDS: i64 = 16;

/// Bins of one score each, made ten times as wide whenever a score would not fit. The final width
/// depends only on the extreme scores, so the order of the games does not matter.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Histogram {
    width: i64,
    /// From 0 up.
    above: Vec<u64>,
    /// From -1 down.
    below: Vec<u64>,
}

/// One row of a report's histogram.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Band {
    /// The lowest score in it.
    pub from: i64,
    /// The highest.
    pub to: i64,
    /// How many games ended with such a score.
    pub games: u64,
}

impl Default for Histogram {
    fn default() -> Self {
        Self { width: 1, above: Vec::new(), below: Vec::new() }
    }
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, score: i64) {
        match self.above.get_mut(score as usize) {
            Some(bin) if self.width == 1 => *bin += 1,
            _ => self.add_many(score, 1),
        }
    }

    fn add_many(&mut self, score: i64, games: u64) {
        let distance = if score < 0 { -1 - score } else { score };
        while distance / self.width >= MAX_BINS as i64 {
            self.widen();
        }
        let (bins, bin) = (if score < 0 { &mut self.below } else { &mut self.above }, (distance / self.width) as usize);
        bins.resize(bins.len().max(bin + 1), 0);
        bins[bin] += games;
    }

    fn widen(&mut self) {
        self.width *= 10;
        for side in [&mut self.above, &mut self.below] {
            *side = side.chunks(10).map(|bins| bins.iter().sum()).collect();
        }
    }

    pub fn merge(&mut self, other: &Self) {
        while self.width < other.width {
            self.widen();
        }
        other.filled().for_each(|(score, games)| self.add_many(score, games));
    }

    /// The lowest score of each bin that has games, and how many.
    fn filled(&self) -> impl Iterator<Item = (i64, u64)> {
        let bins = (0..).zip(&self.above).chain((1..).map(|bin: i64| -bin).zip(&self.below));
        bins.filter(|(_, games)| **games > 0).map(|(bin, &games)| (bin * self.width, games))
    }

    /// The same few round bands for each of several histograms.
    pub fn bands(all: &[&Self]) -> Vec<Vec<Band>> {
        let scores = || all.iter().flat_map(|histogram| histogram.filled()).map(|(score, _)| score);
        let (low, high) = (scores().min().unwrap_or(0), scores().max().unwrap_or(0));
        let finest = all.iter().map(|histogram| histogram.width).max().unwrap_or(1);
        let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|step| step * finest * 10_i64.pow(power)));
        let width = widths.find(|&width| high.div_euclid(width) - low.div_euclid(width) < MAX_BANDS).unwrap_or(finest);
        let first = low.div_euclid(width);
        let bands_of = |histogram: &&Self| {
            let empty = |band: i64| Band { from: band * width, to: band * width + width - 1, games: 0 };
            let mut bands: Vec<Band> = (first..=high.div_euclid(width)).map(empty).collect();
            histogram
                .filled()
                .for_each(|(score, games)| bands[(score.div_euclid(width) - first) as usize].games += games);
            bands
        };
        all.iter().map(bands_of).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(scores: &[i64]) -> Histogram {
        let mut histogram = Histogram::default();
        for &score in scores {
            histogram.add(score);
        }
        histogram
    }

    #[test]
    fn merging_gives_what_one_histogram_would_hold() {
        let (mut narrow, mut wide) = (of(&[3, 1999]), of(&[120_000_000, 5]));
        narrow.merge(&wide);
        wide.merge(&of(&[3, 1999]));
        assert_eq!([narrow, wide], [of(&[3, 5, 1999, 120_000_000]), of(&[120_000_000, 3, 5, 1999])]);
    }

    #[test]
    fn negative_scores_fall_in_the_band_that_holds_them() {
        let bands = Histogram::bands(&[&of(&[-30_000, -20_001, -20_000, -1, 0])]).remove(0);
        let filled: Vec<_> = bands.iter().filter(|band| band.games > 0).map(|band| (band.from, band.to)).collect();
        assert_eq!(filled, [(-30_000, -28_001), (-22_000, -20_001), (-20_000, -18_001), (-2000, -1), (0, 1999)]);
    }

    #[test]
    fn bands_are_round_and_shared() {
        let bands = Histogram::bands(&[&of(&[12, 14, 15]), &of(&[70])]);
        assert_eq!(bands[0][..2], [Band { from: 10, to: 14, games: 2 }, Band { from: 15, to: 19, games: 1 }]);
        assert_eq!((bands[1].len(), &bands[1][12]), (13, &Band { from: 70, to: 74, games: 1 }));
    }
}
