//! Works out exactly how often the intervals hold the truth.

use statrs::distribution::{Binomial, Discrete};

use super::estimate::{Estimate, Sums};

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
