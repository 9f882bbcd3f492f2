//! Measures the false alarms of the verdicts.

use rayon::prelude::*;

use dicecup_rules::game::Counts;

use super::*;
use crate::bot::BotSource;
use crate::catalog::testing::definition;
use crate::definition::Definition;

/// Whether a run calls some difference real, and whether it calls the game unfair.
fn alarms(tally: &Tally) -> [bool; 2] {
    [tally.ranking().iter().any(|(.., gap)| gap.is_real()), tally.turn_advantage().iter().any(|gap| gap.is_real())]
}

/// A run with these winners, in which the bots keep their seats.
fn tally_of(seats: usize, winners: impl IntoIterator<Item = Vec<usize>>) -> Tally {
    let (mut tally, seating) = (Tally::new(seats, 0), (0..seats).collect::<Vec<_>>());
    for (winners, number) in winners.into_iter().zip(0..) {
        tally.add(&Outcome { winners, ..Outcome::default() }, Counts::default(), number, &seating);
    }
    tally
}

#[test]
fn two_equal_bots_raise_an_alarm_with_an_exact_chance_of_at_most_5_in_100() {
    let mut chances = vec![1.0];
    for games in 1..=150 {
        chances =
            [&[0.0], &chances[..], &[0.0]].concat().windows(2).map(|pair| f64::midpoint(pair[0], pair[1])).collect();
        for ties in [0, 3] {
            let run = |wins| (0..games).map(move |game| vec![usize::from(game < wins)]).chain(vec![vec![0, 1]; ties]);
            let raised = (0..=games).filter(|&wins| alarms(&tally_of(2, run(wins))).contains(&true));
            let chance: f64 = raised.map(|wins| chances[wins]).sum();
            assert!(chance <= 0.05 && (games < 30 || chance > 0.02), "{chance} in {games} games and {ties} ties");
        }
    }
}

#[test]
fn a_clear_lead_is_called_real_as_soon_as_it_can_be() {
    let sweep = |seats, games| alarms(&tally_of(seats, vec![vec![0]; games]));
    assert_eq!([sweep(2, 5), sweep(2, 6)], [[false; 2], [true; 2]]);
    assert_eq!([sweep(100, 1), sweep(100, 99), sweep(100, 100)], [[false; 2], [false, true], [true; 2]]);
}

#[test]
fn margins_meet_the_normal_curve_in_long_runs() {
    let mut tally = tally_of(2, [vec![0], vec![1]]);
    for doublings in 1..39 {
        tally.merge(&tally.clone());
        let errors = [tally.ranking()[0].2.margin, 2.0 * tally.turn_advantage()[0].margin];
        let errors = errors.map(|margin| margin * (tally.games as f64).sqrt());
        assert!(doublings < 16 || errors.iter().all(|errors| (1.959..1.964).contains(errors)), "{errors:?}");
    }
}

/// Fails if either kind of false alarm is more common than 5% by over three standard errors of so many runs.
fn assert_rare(case: &str, runs: u64, alarms: impl Fn(u64) -> [bool; 2] + Sync + Send) {
    let raised: Vec<[bool; 2]> = (0..runs).into_par_iter().map(alarms).collect();
    let rates = [0, 1].map(|kind| raised.iter().filter(|run| run[kind]).count() as f64 / runs as f64);
    println!("{case}: real {:.2}%, not fair {:.2}%", 100.0 * rates[0], 100.0 * rates[1]);
    let limit = 0.05 + 3.0 * (0.05 * 0.95 / runs as f64).sqrt();
    assert!(rates.iter().all(|&rate| rate <= limit), "{case}: {rates:?}");
}

fn play(game: &dyn Definition, plan: &Plan) -> Tally {
    super::tests::play_here(&*game.instance().unwrap(), plan, std::iter::once(0..plan.games).collect()).unwrap()
}

#[test]
fn equal_bots_over_a_few_games_raise_few_alarms() {
    let game = definition("yahtzee", "dice=1 rolls=1");
    for (seats, games) in [(2, 4), (20, 20)] {
        let run = |seed| alarms(&play(&*game, &Plan::new(vec![BotSource::Random; seats], games, seed)));
        assert_rare(&format!("{seats} seats, {games} games"), 400, run);
    }
}

#[test]
#[ignore = "judges a quarter of a million runs"]
fn equal_players_raise_few_alarms_at_any_size_and_rate_of_ties() {
    // The highest roll wins, so the sides decide how common ties are.
    for sides in [2, 6, 50, 1 << 30] {
        for seats in [2, 3, 4, 10, 20, 100] {
            for games in [2, 4, 7, 12, 20, 50, 120, 400] {
                let run = |seed| {
                    let mut dice = ChaCha::new(seed);
                    let winners = |_| {
                        let rolls: Vec<u32> = (0..seats).map(|_| dice.roll(sides)).collect();
                        let best = rolls.iter().copied().max();
                        (0..seats).filter(|&seat| Some(rolls[seat]) == best).collect()
                    };
                    alarms(&tally_of(seats, (0..games).map(winners)))
                };
                let runs = if seats < 20 { 2000 } else { 400 };
                assert_rare(&format!("{sides} sides, {seats} seats, {games} games"), runs, run);
            }
        }
    }
}

#[test]
#[ignore = "plays millions of games"]
fn equal_bots_raise_few_alarms_in_real_games() {
    let tables = [
        ("yahtzee", "rolls=1", &[2, 3, 20, 100][..], true),
        ("tiles", "tiles=2 rounds=1 board=own", &[2, 3, 10], true),
        ("tiles", "", &[2, 10], false),
        ("pigs", "target=20", &[2, 3, 10], false),
    ];
    for (name, settings, tables, is_fair) in tables {
        let game = definition(name, settings);
        for (&seats, games) in tables.iter().flat_map(|seats| [2, 4, 9, 20, 101].map(|games| (seats, games))) {
            let run = |seed| {
                let [real, unfair] = alarms(&play(&*game, &Plan::new(vec![BotSource::Random; seats], games, seed)));
                [real, unfair && is_fair]
            };
            let runs = if seats < 20 { 2000 } else { 400 };
            assert_rare(&format!("{name} {settings}, {seats} seats, {games} games"), runs, run);
        }
    }
}
