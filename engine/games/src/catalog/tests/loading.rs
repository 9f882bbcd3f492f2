//! Each game is built once.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use dicecup_rules::game::Override;
use dicecup_script::{DEFAULT_MAX_OPERATIONS, Host, Options};

use crate::catalog::SharedCatalog;

/// Counts the scripts that are started: no engine is built without telling the host.
#[derive(Debug, Default)]
struct Starts(AtomicUsize);

impl Host for Starts {
    fn print(&self, _line: &str) {}

    fn warn(&self, _warning: &str) {}

    fn prepare(&self) {
        self.0.fetch_add(1, Relaxed);
    }
}

fn scripts_started_by(games: &[&str]) -> usize {
    let starts = Arc::new(Starts::default());
    let catalog = SharedCatalog::new(Options::new(DEFAULT_MAX_OPERATIONS, starts.clone())).for_thread();
    for game in games {
        let mut words = game.split(' ');
        let name = words.next().unwrap();
        let overrides: Vec<Override> = words.map(|change| change.parse().unwrap()).collect();
        let (rules, bot) = (catalog.game(name, Path::new(""), &overrides), catalog.bot("random", Path::new("")));
        assert!(rules.unwrap().check_bot(&bot.unwrap(), 2).is_ok());
    }
    starts.0.load(Relaxed)
}

#[test]
fn an_unscripted_game_never_starts_rhai() {
    assert_eq!(scripts_started_by(&["tiles", "yahtzee", "pigs", "pigs hold=true"]), 0);
}

#[test]
fn a_variant_is_loaded_once_for_each_choice_of_settings() {
    assert_eq!(scripts_started_by(&["pig", "PIG", "pig target=9", "pig"]), 2);
}
