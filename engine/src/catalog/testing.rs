//! What the tests of scripts share.

use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use super::Catalog;
use crate::bot::Recipe;
use crate::definition::Instance;
pub use crate::definition::testing::{assert_messages, overrides};
use crate::game::{Outcome, Override};
use crate::script::{Host, Options, Source, with_large_stack};

/// Keeps what scripts print, and the warnings about them.
#[derive(Debug, Default)]
struct Prints(Mutex<Vec<String>>);

impl Host for Prints {
    fn print(&self, line: &str) {
        self.0.lock().unwrap().push(line.to_owned());
    }

    fn warn(&self, warning: &str) {
        self.print(&format!("warning: {warning}"));
    }
}

/// What scripts print while `work` runs them, on a budget that a test can afford to pass.
pub fn printed_by(work: impl FnOnce(&Options)) -> Vec<String> {
    let host = Arc::new(Prints::default());
    work(&Options::new(200_000, host.clone()));
    host.0.lock().unwrap().clone()
}

/// Loads a script as `test.rhai`.
pub fn variant_with(script: &str, changes: &str, options: &Options) -> Result<Rc<dyn Instance>, String> {
    let definition = Catalog::new(options.clone()).load(&Source::new("test.rhai", script), &overrides(changes));
    definition.and_then(|definition| Ok(definition.instance()?)).map_err(|error| error.to_string())
}

pub fn variant(script: &str, changes: &str) -> Result<Rc<dyn Instance>, String> {
    variant_with(script, changes, &Options::default())
}

impl Catalog {
    /// Whether it keeps a game with this change to a setting.
    pub fn has_loaded(&self, change: &Override) -> bool {
        self.built.lock().unwrap().keys().any(|(_, overrides)| overrides.contains(change))
    }
}

/// A bundled game.
pub fn game(name: &str) -> Rc<dyn Instance> {
    Catalog::default().game(name, Path::new(""), &[]).unwrap()
}

/// Plays a game for each seed with a script in each seat, and returns the scores.
pub fn play(
    game: &Rc<dyn Instance>,
    scripts: &[&str],
    seeds: &[u64],
    options: &Options,
) -> Result<Vec<Vec<i64>>, String> {
    let options = Catalog::new(options.clone()).options;
    let recipe = |script: &&str| Recipe::Script {
        source: Source::new("bot.rhai", script),
        family: None,
        options: options.clone(),
    };
    let (recipes, seating): (Vec<Recipe>, Vec<usize>) = scripts.iter().map(recipe).zip(0..).unzip();
    let scores = with_large_stack(|| {
        let mut runner = game.runner(&recipes, recipes.len())?;
        let mut outcome = Outcome::default();
        seeds
            .iter()
            .map(|&seed| {
                runner
                    .play(seed, &seating, crate::limits::ROUNDS_PER_GAME, &mut outcome)
                    .map(|_| outcome.scores.clone())
            })
            .collect()
    });
    Result::map_err(scores, |error| error.to_string())
}
