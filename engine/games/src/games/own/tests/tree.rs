//! The tree of remembered steps changes nothing but the time.

use std::sync::Arc;

use dicecup_script::{Allowance, Options};

use super::{history, load_with, random};
use crate::games::own::FAMILY;
use crate::games::own::rules::OwnGame;

/// The game with the tree off, full after a few steps, and large enough.
fn with_each_tree(script: &str, set: &str, max_operations: u64) -> [Arc<OwnGame>; 3] {
    [0, 4000, 1 << 28].map(|bytes| {
        let mut options = Options::default();
        (options.cache, options.max_operations) = (Allowance::new(bytes), max_operations);
        // Compiled code counts fewer operations, and would seldom pass a small budget.
        options.compiles = max_operations > 1000;
        load_with(script, set, options).unwrap_or_else(|error| panic!("{error}\n{script}"))
    })
}

#[test]
fn random_games_are_the_same_with_the_tree_off_full_and_on() {
    let (mut failures, mut filled) = (0, 0);
    for seed in 0..40 {
        // Every other game has a budget that some of its steps pass.
        let games = with_each_tree(&random::script(seed, true, false), "", if seed % 2 == 0 { 1_000_000 } else { 90 });
        let [off, full, on] = games.each_ref().map(|game| history(game, 30));
        assert!(off == full && off == on, "seed {seed}");
        failures += usize::from(off.0.iter().any(|line| line.contains("limit of 90 operations")));
        let [off, full, on] = games.map(|game| game.rules.allowance.taken());
        assert!(off == 0 && full < 8000, "seed {seed}: {off} {full}");
        filled += usize::from(on > full);
    }
    assert!(failures >= 5 && filled >= 20, "{failures} {filled}");
}

#[test]
fn bundled_games_are_the_same_with_the_tree_off_full_and_on() {
    for game in FAMILY.games {
        let set = if game.name == "farkle" { "target=1000" } else { "" };
        let [off, full, on] = with_each_tree(game.text, set, 1_000_000).map(|game| history(&game, 2));
        assert!(off == full && off == on, "{}", game.name);
    }
}
