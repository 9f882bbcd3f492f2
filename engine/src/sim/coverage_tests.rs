//! Works out exactly how often the intervals hold the truth.

use statrs::distribution::{Binomial, Discrete};

use super::estimate::{Estimate, Sums};
use super::histogram::Histogram;

/// The chance that an interval holds the true mean of games that give `usual`, or with their chances one of `odd`.
fn coverage(games: u64, usual: i64, odd: [(i64, f64); 2], estimate: impl Fn([(i64, u64); 3]) -> Estimate) -> f64 {
    let truth = usual as f64 + odd.iter().map(|(value, chance)| chance * (value - usual) as f64).sum::<f64>();
    let likely = |chance: f64, games: u64| {
        let binomial = Binomial::new(chance, games).unwrap();
        (0..=games).map(move |count| (count, binomial.pmf(count))).filter(|(_, chance)| *chance > 1e-6)
    };
    let mut held = 0.0;
    for (first, chance) in likely(odd[0].1, games) {
        for (second, then) in likely(odd[1].1 / (1.0 - odd[0].1), games - first) {
            let counts = [(odd[0].0, first), (odd[1].0, second), (usual, games - first - second)];
            let [low, high] = estimate(counts).interval.unwrap();
            held += if (low..=high).contains(&truth) { chance * then } else { 0.0 };
        }
    }
    held
}

fn values(counts: [(i64, u64); 3]) -> impl Iterator<Item = i64> {
    counts.into_iter().flat_map(|(value, count)| std::iter::repeat_n(value, count as usize))
}

fn sums(counts: [(i64, u64); 3]) -> Sums {
    let mut sums = Sums::default();
    values(counts).for_each(|value| sums.add(value));
    sums
}

#[test]
fn any_rate_of_whole_wins_is_held_at_least_94_times_in_100() {
    for games in [1, 2, 5, 20, 100, 200, 1000] {
        for rate in (0..60).map(|step| 0.5 * 0.87_f64.powi(step)) {
            let held = coverage(games, 0, [(1, rate), (0, 0.0)], |counts| sums(counts).rate(games, 1));
            assert!(held >= 0.94, "{held} for {rate} in {games}");
        }
    }
}

/// A league's seed is a tie where two bots play alike, and so is a game that a whole table shares.
#[test]
fn a_rate_is_held_as_often_where_nearly_all_are_ties() {
    for (usual, worse, better) in [(10, 0, 20), (10, 5, 15), (2, 0, 20)] {
        for (games, odd) in [20, 500].into_iter().flat_map(|games| [1.0, 2.5, 5.0, 10.0].map(|odd| (games, odd))) {
            for up in [0.1, 0.5, 0.7, 1.0] {
                let chances = [(better, up * odd / games as f64), (worse, (1.0 - up) * odd / games as f64)];
                let held = coverage(games, usual, chances, |counts| {
                    let rate = sums(counts).rate(games, 20);
                    Estimate { interval: rate.interval.map(|ends| ends.map(|end| 20.0 * end)), ..rate }
                });
                assert!(held >= 0.94, "{held} for {usual} and {chances:?} in {games}");
            }
        }
    }
}

#[test]
fn a_mean_score_is_held_as_often_where_a_few_games_differ_greatly() {
    for (games, odd, jackpot) in [(100, 5.0, 1000), (300, 3.5, -50), (1000, 10.0, 7), (1000, 20.0, 100_000)] {
        let held = coverage(games, 0, [(jackpot, odd / games as f64), (0, 0.0)], |counts| {
            let mut histogram = Histogram::default();
            values(counts).for_each(|score| histogram.add(score));
            sums(counts).estimate_shaped(games, histogram.shape())
        });
        assert!(held >= 0.94, "{held} for {odd} of {jackpot} in {games}");
    }
}
