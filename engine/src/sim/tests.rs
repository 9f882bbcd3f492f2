//! Checks the statistics against exact values.

use super::*;
use crate::rules::{Family, Override, Rules, with_game};

fn summarize(family: Family, settings: &[&str], seats: usize, games: u64, seed: u64) -> Summary {
    let overrides: Vec<Override> = settings.iter().map(|change| change.parse().unwrap()).collect();
    let plan = Plan { bots: vec![Recipe::Random; seats], games, seed };
    let rules = Rules::standard(family, &overrides).unwrap();
    with_game!(&rules, game => simulate(game, &plan, &Control::default(), || {})).unwrap().summary()
}

/// In how many of 1,000 seeded runs something holds. Three standard errors around 950 are ±21.
fn per_thousand(holds: impl Fn(u64) -> bool) -> usize {
    (0..1000).filter(|&seed| holds(seed)).count()
}

fn covers(estimate: Estimate, exact: f64) -> bool {
    estimate.interval.is_some_and(|[low, high]| (low..=high).contains(&exact))
}

/// One die, one roll and one side that matters: small enough to work out by hand.
const ONE_ROLL: [&str; 5] = ["tiles=1", "dice=1", "sides=4", "rounds=1", "board=own"];

#[test]
fn win_rate_intervals_cover_the_exact_value_95_times_in_100() {
    let starter = per_thousand(|seed| covers(summarize(Family::Pigs, &[], 2, 300, seed).turn_order[0], 0.557_264));
    let mostly_ties =
        per_thousand(|seed| covers(summarize(Family::Tiles, &ONE_ROLL, 2, 300, seed).bots[0].win_rate, 0.5));
    assert!([starter, mostly_ties].iter().all(|count| (929..=971).contains(count)), "{starter} {mostly_ties}");
}

#[test]
fn score_intervals_cover_the_exact_value_95_times_in_100() {
    let count = per_thousand(|seed| covers(summarize(Family::Tiles, &ONE_ROLL, 1, 400, seed).bots[0].score, 0.25));
    assert!((929..=971).contains(&count), "{count}");
}

#[test]
fn equal_bots_are_called_different_about_5_times_in_100() {
    let summaries = |seats| (0..1000).map(move |seed| summarize(Family::Tiles, &ONE_ROLL, seats, 200, seed));
    let false_alarms = |seats| summaries(seats).filter(|run| run.ranking.iter().any(|(.., gap)| gap.is_real())).count();
    let (two, three) = (false_alarms(2), false_alarms(3));
    assert!((29..=71).contains(&two) && three <= 71, "{two} {three}");
}

#[test]
fn a_stopped_run_holds_exactly_the_first_games() {
    let Rules::Pigs(game) = Rules::standard(Family::Pigs, &[]).unwrap() else { unreachable!() };
    let plan = |games| Plan { bots: vec![Recipe::Random; 3], games, seed: 5 };
    let control = Control::default();
    let stopped = std::thread::scope(|scope| {
        scope.spawn(|| {
            while control.finished.load(Relaxed) < 1000 {
                std::thread::yield_now();
            }
            control.stop.store(true, Relaxed);
        });
        simulate(&game, &plan(MAX_GAMES), &control, || {}).unwrap()
    });
    assert_eq!(simulate(&game, &plan(stopped.games), &Control::default(), || {}).unwrap(), stopped);
}
