//! The tree of remembered steps changes nothing but the time.

use std::sync::Arc;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Game, Need};
use dicecup_script::{Allowance, Options};

use super::{load_with, random};
use crate::games::own::FAMILY;
use crate::games::own::rules::OwnGame;

/// Every position and event of some random games, and the error that ends any of them.
fn history(game: &OwnGame, games: u64) -> Vec<String> {
    let mut history = Vec::new();
    for seed in 0..games {
        let seats = game.seats().cycle().nth(seed as usize % 3).unwrap();
        let (mut dice, mut events) = (ChaCha::new(seed), Vec::new());
        let result = game.start(seats, &mut Some(&mut events)).and_then(|mut state| {
            loop {
                match game.need(&state) {
                    Need::Roll { sides } => game.roll(&mut state, dice.roll(sides), &mut Some(&mut events))?,
                    Need::Move { .. } => {
                        let chosen = dice.index(game.move_count(&state));
                        game.play(&mut state, chosen, &mut Some(&mut events))?;
                    }
                    Need::Over => return Ok(()),
                }
                history.push(state.summary());
            }
        });
        history
            .extend(events.iter().map(|event| format!("{event:?}")).chain(result.err().map(|fault| fault.to_string())));
    }
    history
}

/// The game with the tree off, full after a few steps, and large enough.
fn with_each_tree(script: &str, set: &str, max_operations: u64) -> [Arc<OwnGame>; 3] {
    [0, 4000, 1 << 28].map(|bytes| {
        let mut options = Options::default();
        (options.cache, options.max_operations) = (Allowance::new(bytes), max_operations);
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
        failures += usize::from(off.iter().any(|line| line.contains("limit of 90 operations")));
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
