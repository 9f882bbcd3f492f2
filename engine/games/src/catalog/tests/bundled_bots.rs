//! The bundled bots finish their games, and play as well as they claim.

use dicecup_bundled::Bundled;
use dicecup_script::{Options, Source};

use crate::catalog::testing::{game, play, variant};
use crate::catalog::{games, scripted_bots};
use crate::definition::Instance;

fn bot(name: &str) -> &'static str {
    scripted_bots().find(|(_, bot)| bot.name == name).unwrap().1.text
}

fn bots_meant_for(rules: &dyn Instance) -> impl Iterator<Item = &'static Bundled> {
    let of_family = scripted_bots().filter(|(family, _)| family.is_none_or(|family| family == rules.family()));
    // Playouts would peek.
    of_family.map(|(_, bot)| bot).filter(|bot| bot.name != "monte-carlo" || !rules.has_secrets())
}

/// Seats each bot at every game that it is meant for, in every seat of each size of table.
fn finish_their_games(bots: impl Fn(&Bundled) -> bool, sizes: &[usize], seeds: &[u64]) {
    for name in games().iter().map(|game| game.name) {
        let rules = game(name);
        for bot in bots_meant_for(&*rules).filter(|bot| bots(bot)) {
            for &seats in sizes.iter().filter(|seats| rules.seats().contains(seats)) {
                let played = play(&rules, &vec![bot.text; seats], seeds, &Options::default());
                assert!(played.is_ok(), "{} at {name} with {seats} seats: {}", bot.name, played.unwrap_err());
            }
        }
    }
}

#[test]
fn the_quick_bots_finish_at_every_size_of_table() {
    finish_their_games(|bot| bot.name != "monte-carlo", &[1, 2, 3, 4, 5, 6], &[1]);
}

#[test]
#[ignore = "plays millions of games"]
fn every_bot_finishes_at_every_size_of_table() {
    finish_their_games(|_| true, &[1, 2, 3, 4, 5, 6], &[1, 2]);
}

#[test]
fn each_is_described() {
    for (_, script) in scripted_bots() {
        assert!((10..=63).contains(&Source::new(script.name, script.text).description().len()), "{}", script.name);
    }
}

fn mean_score(name: &str, games: u32) -> f64 {
    let seeds: Vec<u64> = (0..games.into()).collect();
    let scores = play(&game("yahtzee"), &[bot(name)], &seeds, &Options::default()).unwrap();
    scores.concat().iter().sum::<i64>() as f64 / f64::from(games)
}

/// The share of the decided games that `first` wins, with each seed played from both seats.
fn win_rate(name: &str, first: &str, second: &str, seeds: u64) -> f64 {
    let (rules, seeds) = (game(name), (0..seeds).collect::<Vec<_>>());
    let wins = |seats: [&str; 2]| {
        let scores = play(&rules, &seats.map(bot), &seeds, &Options::default()).unwrap();
        [0, 1].map(|seat| scores.iter().filter(|scores| scores[seat] > scores[1 - seat]).count() as f64)
    };
    let ([won, lost], [lost_too, won_too]) = (wins([first, second]), wins([second, first]));
    (won + won_too) / (won + won_too + lost + lost_too)
}

#[test]
#[ignore = "plays thousands of games"]
fn yahtzee_basic_averages_over_220() {
    // The standard error is 0.7.
    let mean = mean_score("yahtzee-basic", 5000);
    assert!(mean > 223.0, "{mean}");
}

#[test]
fn keep_pace_beats_hold_at_20() {
    let rate = win_rate("pig", "keep-pace", "hold-at-20", 1000);
    assert!(rate > 0.52, "{rate}");
}

#[test]
#[ignore = "plays millions of games"]
fn monte_carlo_beats_greedy() {
    for (name, seeds) in [("shut-the-box", 200), ("pig", 20), ("yahtzee", 10)] {
        let rate = win_rate(name, "monte-carlo", "greedy", seeds);
        assert!(rate > 0.6, "{name}: {rate}");
    }
}

#[test]
fn the_bots_play_legally_under_odd_settings() {
    for (base, changes) in [
        ("yahtzee", "dice=1 sides=1"),
        ("yahtzee", "dice=6 sides=10 rolls=4"),
        ("yahtzee", "dice=3 sides=2 joker=forced rolls=1"),
        ("yatzy", "dice=2 sides=3"),
        ("tiles", "dice=3 sides=2 tiles=12 board=own"),
        ("pigs", "hold=true target=20"),
    ] {
        let rules = variant(&format!("let rules = game(\"{base}\");"), changes).unwrap();
        for bot in bots_meant_for(&*rules).filter(|bot| bot.name != "monte-carlo") {
            play(&rules, &[bot.text; 2], &[1, 2, 3], &Options::default())
                .unwrap_or_else(|error| panic!("{changes}: {error}"));
        }
    }
}
