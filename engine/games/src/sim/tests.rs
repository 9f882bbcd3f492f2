//! Checks the statistics against exact values.

use std::sync::Arc;

use super::*;
use crate::bot::BotSource;
use crate::catalog::{Catalog, testing};

fn definition(name: &str, settings: &[&str]) -> LoadedGame {
    LoadedGame::of(testing::definition(name, &settings.join(" "))).unwrap()
}

/// Plays batches of games in this order, on this thread.
pub fn play_here(game: &dyn Instance, plan: &Plan, batches: Vec<Range<u64>>) -> Option<Tally> {
    let (control, ledger) = (Control::default(), Ledger::default());
    let run = Run { plan, control: &control, ledger: &ledger };
    let play_batch = |runner: &mut dyn Runner, measures| {
        batches.into_iter().try_for_each(|batch| run.play(game, runner, measures, batch))
    };
    Players::new(game, &plan.bots, plan.bots.len()).unwrap().play(play_batch).unwrap();
    ledger.close().unwrap()
}

fn summarize(name: &str, settings: &[&str], seats: usize, games: u64, seed: u64) -> Summary {
    let plan = Plan::new(vec![BotSource::Random; seats], games, seed);
    simulate(&definition(name, settings), &plan).unwrap().summary()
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
    let starter = per_thousand(|seed| covers(summarize("pigs", &[], 2, 300, seed).turn_order[0], 0.557_264));
    let mostly_ties = per_thousand(|seed| covers(summarize("tiles", &ONE_ROLL, 2, 300, seed).bots[0].win_rate, 0.5));
    assert!([starter, mostly_ties].iter().all(|count| (929..=971).contains(count)), "{starter} {mostly_ties}");
}

#[test]
fn score_intervals_cover_the_exact_value_95_times_in_100() {
    let count = per_thousand(|seed| covers(summarize("tiles", &ONE_ROLL, 1, 400, seed).bots[0].score, 0.25));
    assert!((929..=971).contains(&count), "{count}");
}

#[test]
fn equal_bots_are_called_different_about_5_times_in_100() {
    let summaries = |seats| (0..1000).map(move |seed| summarize("tiles", &ONE_ROLL, seats, 200, seed));
    let false_alarms = |seats| summaries(seats).filter(|run| run.ranking.iter().any(|(.., gap)| gap.is_real())).count();
    let (two, three) = (false_alarms(2), false_alarms(3));
    assert!((29..=71).contains(&two) && three <= 71, "{two} {three}");
}

#[test]
fn a_stopped_run_holds_exactly_the_first_games() {
    let game = definition("pigs", &[]);
    let plan = |games| Plan::new(vec![BotSource::Random; 3], games, 5);
    let control = Control::default();
    let stopped = std::thread::scope(|scope| {
        scope.spawn(|| {
            while control.finished.load(Relaxed) < 1000 {
                std::thread::yield_now();
            }
            control.stop.store(true, Relaxed);
        });
        let ledger = Ledger::default();
        simulate_into(&game, &plan(MAX_GAMES), &control, &ledger).unwrap();
        ledger.close().unwrap().unwrap()
    });
    assert_eq!(simulate(&game, &plan(stopped.games)).unwrap(), stopped);
}

#[test]
fn negative_scores_are_counted_and_the_lowest_can_win() {
    let catalog = Catalog::default();
    // `greedy` takes the fewest points, so it keeps only ones to threes, and averages -1.25 a hole.
    let bots = vec![BotSource::Random, catalog.bot("greedy", std::path::Path::new("")).unwrap()];
    let golf = definition("golf", &[]);
    let summary = simulate(&golf, &Plan::new(bots, 4000, 0)).unwrap().summary();
    let [random, greedy] = &summary.bots[..] else { panic!("two bots played") };
    assert!((random.score.mean + 1.5).abs() < 0.15 && (greedy.score.mean + 3.75).abs() < 0.15, "{summary:?}");
    assert!(greedy.win_rate.mean > 0.6 && summary.ranking[0].0 == 1);
    assert_eq!((summary.lowest.value, summary.highest.value), (-9, 6));
    assert_eq!((random.bands[0].from, random.bands.iter().map(|band| band.games).sum::<u64>()), (-9, 4000));
}

#[test]
fn unlike_bots_get_every_seat_in_each_block_and_every_neighbour_in_time() {
    let bots = vec![BotSource::Random, BotSource::Random, BotSource::Random, BotSource::Optimal(Arc::default())];
    let plan = Plan::new(bots, 0, 3);
    let seatings: Vec<Vec<usize>> = (0..800).map(|game| plan.seating(game).bots).collect();
    let mut seating = plan.seating(0);
    for (game, bots) in seatings.iter().enumerate() {
        assert_eq!(&seating.bots, bots);
        assert_eq!(bots[0], seatings[game / 4 * 4][game % 4]);
        seating.advance();
    }
    assert_eq!(seatings.iter().step_by(4).collect::<std::collections::HashSet<_>>().len(), 24);
}

#[test]
fn a_ledger_leaves_out_the_games_after_one_that_is_unfinished() {
    let game = definition("pigs", &[]);
    let plan = |games| Plan::new(vec![BotSource::Random; 2], games, 5);
    for (batches, held) in [(vec![1..4, 6..7], 0), (vec![5..6, 2..3, 3..5, 8..9, 0..1, 7..8, 1..2], 6)] {
        assert_eq!(
            play_here(&*game.instance, &plan(9), batches),
            (held > 0).then(|| simulate(&game, &plan(held)).unwrap())
        );
    }
}
