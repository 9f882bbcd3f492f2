//! What the tests of scripts share.

use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use super::{Catalog, SharedCatalog};
use crate::bot::BotSource;
pub use crate::definition::testing::{assert_messages, overrides};
use crate::definition::{Definition, Instance};
use dicecup_rules::game::Outcome;
use dicecup_script::{Host, Options, Source, with_large_stack};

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
    let catalog = SharedCatalog::new(options.clone()).for_thread();
    let definition = catalog.load(&Source::new("test.rhai", script), &overrides(changes));
    definition.and_then(|definition| Ok(catalog.open(&definition)?.instance)).map_err(|error| error.to_string())
}

pub fn variant(script: &str, changes: &str) -> Result<Rc<dyn Instance>, String> {
    variant_with(script, changes, &Options::default())
}

/// A bundled game with changes, for all threads.
pub fn definition(name: &str, changes: &str) -> Arc<dyn Definition> {
    Catalog::default().definition(name, Path::new(""), &overrides(changes)).unwrap()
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
    let options = SharedCatalog::new(options.clone()).options;
    let bot_source = |script: &&str| BotSource::Script {
        source: Source::new("bot.rhai", script),
        family: None,
        options: options.clone(),
    };
    let (bot_sources, seating): (Vec<BotSource>, Vec<usize>) = scripts.iter().map(bot_source).zip(0..).unzip();
    let scores = with_large_stack(|| {
        let mut runner = game.runner(&bot_sources, bot_sources.len())?;
        let mut outcome = Outcome::default();
        seeds
            .iter()
            .map(|&seed| {
                runner
                    .play(seed, &seating, dicecup_rules::limits::ROUNDS_PER_GAME, &mut outcome)
                    .map(|_| outcome.scores.clone())
            })
            .collect()
    });
    Result::map_err(scores, |error| error.to_string())
}
