//! The bundled bots finish their games, and play as well as they claim.

use super::{game, play};
use crate::bundled::{self, Bundled};
use crate::rules::Family;
use crate::script::{Options, Source};

fn bot(name: &str) -> &'static str {
    bundled::bot(name).unwrap().text
}

/// Seats each bot at every game that it is meant for, in every seat of each size of table.
fn finish_their_games(bots: impl Fn(&Bundled) -> bool, sizes: &[usize], seeds: &[u64]) {
    let variants = bundled::VARIANTS.iter().map(|variant| variant.name);
    for name in Family::ALL.map(Family::name).into_iter().chain(variants) {
        let rules = game(name);
        let is_meant = |bot: &&Bundled| bots(bot) && bot.family.is_none_or(|family| family == rules.family().name());
        for bot in bundled::BOTS.iter().filter(is_meant) {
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
#[ignore = "plays millions of games, so it needs a release build"]
fn every_bot_finishes_at_every_size_of_table() {
    finish_their_games(|_| true, &[1, 2, 3, 4, 5, 6], &[1, 2]);
}

#[test]
fn each_is_described() {
    for script in bundled::BOTS {
        assert!((10..=61).contains(&Source::from(script).description().len()), "{}", script.name);
    }
}

#[test]
fn yahtzee_basic_averages_over_220() {
    let seeds = Vec::from_iter(0..400);
    let scores = play(&game("yahtzee"), &[bot("yahtzee-basic")], &seeds, &Options::default()).unwrap();
    let mean = f64::from(scores.concat().iter().sum::<u32>()) / 400.0;
    assert!(mean > 220.0, "{mean}");
}
