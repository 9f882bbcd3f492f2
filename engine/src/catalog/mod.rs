//! Turns the names and paths that users give into games and bots.

mod bots;
mod error;
mod file;
mod list;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use error::CatalogError;
pub use file::folder_for;
pub use list::{Entry, FAMILIES, bots, family, games, scripted_bots};

use self::file::read_script;
use crate::bot::Program;
use crate::definition::{Definition, Instance, ScriptRequest, StandardGame, bundled_game};
use crate::dialogue::is_script_path;
use crate::game::{Override, RulesError};
use crate::limits::SCRIPT_BYTES;
use crate::script::{Options, ScriptError, Source};
use crate::solve::{Keeper, Solutions};

/// What messages call a script that has no file.
const UNNAMED: &str = "script";

/// Games whose tables are kept, so that checking many variants needs no more memory than a few.
const KEPT_GAMES: usize = 32;

/// The script of a game, or `None` for a standard game, which has none.
pub fn script_of_game(name: &str, folder: &Path) -> Result<Option<Source>, CatalogError> {
    match bundled_game(FAMILIES, name) {
        Some((_, script)) => Ok(Some(script.into())),
        None if is_script_path(name) => read_script(name, folder).map(Some),
        None => standard_game(name).map(|_| None),
    }
}

/// A script that is given as text.
pub fn script_of_text(source: &str) -> Result<Source, CatalogError> {
    if source.len() > SCRIPT_BYTES { Err(CatalogError::ScriptTooLarge) } else { Ok(Source::new(UNNAMED, source)) }
}

fn standard_game(name: &str) -> Result<&'static StandardGame, CatalogError> {
    family(name).and_then(|family| family.standard.as_ref()).ok_or_else(|| CatalogError::UnknownGame(name.to_owned()))
}

/// What a game's tables are built from.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Origin {
    Standard(String),
    Script(Source),
}

/// Filled by the first thread that needs it, while any others wait.
type Built = Arc<OnceLock<Result<Arc<dyn Definition>, Unbuilt>>>;

#[derive(Clone)]
enum Unbuilt {
    Rules(RulesError),
    Script(ScriptError),
}

/// Finds games and bots for one run, and builds each game's tables once. Threads share it.
pub struct Catalog {
    options: Options,
    built: Mutex<HashMap<(Origin, Vec<Override>), Built>>,
    solutions: Arc<Solutions>,
    /// The bots that are other programs, by name. Only the command line adds any.
    programs: Vec<(String, Arc<Program>)>,
}

impl Default for Catalog {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl Catalog {
    /// A catalog whose scripts run with these options.
    pub fn new(mut options: Options) -> Self {
        options.vocabularies = FAMILIES.iter().filter_map(|family| family.vocabulary).collect();
        Self { options, built: Mutex::default(), solutions: Arc::default(), programs: Vec::new() }
    }

    /// The same with a keeper of its solutions.
    #[must_use]
    pub fn with_keeper(self, keeper: Arc<dyn Keeper>) -> Self {
        Self { solutions: Arc::new(Solutions::kept_by(keeper)), ..self }
    }

    /// The game with this name, or at this path from `folder`, for this thread.
    pub fn game(&self, name: &str, folder: &Path, overrides: &[Override]) -> Result<Rc<dyn Instance>, CatalogError> {
        Ok(self.definition(name, folder, overrides)?.instance()?)
    }

    /// The same for threads to share.
    pub fn definition(
        &self,
        name: &str,
        folder: &Path,
        overrides: &[Override],
    ) -> Result<Arc<dyn Definition>, CatalogError> {
        if let Some(source) = script_of_game(name, folder)? {
            return self.load(&source, overrides);
        }
        let standard = standard_game(name)?;
        self.build_once(Origin::Standard(name.to_lowercase()), overrides, || {
            (standard.build)(overrides).map_err(Unbuilt::Rules)
        })
    }

    /// The game whose source a transcript holds.
    pub fn embedded_game(&self, source: &str, overrides: &[Override]) -> Result<Rc<dyn Instance>, CatalogError> {
        Ok(self.load(&script_of_text(source)?.embedded(), overrides)?.instance()?)
    }

    /// The solutions of this run, which `optimal` shares.
    pub fn solutions(&self) -> &Solutions {
        &self.solutions
    }

    /// The game of a script that has been read.
    pub fn load(&self, source: &Source, overrides: &[Override]) -> Result<Arc<dyn Definition>, CatalogError> {
        let request = || ScriptRequest {
            source: source.clone(),
            overrides: overrides.to_vec(),
            options: self.options.clone(),
            families: FAMILIES,
        };
        let load = || request().load().map_err(Unbuilt::Script);
        self.build_once(Origin::Script(source.clone()), overrides, load)
    }

    fn build_once(
        &self,
        origin: Origin,
        overrides: &[Override],
        build: impl FnOnce() -> Result<Arc<dyn Definition>, Unbuilt>,
    ) -> Result<Arc<dyn Definition>, CatalogError> {
        self.slot((origin, overrides.to_vec())).get_or_init(build).clone().map_err(|error| match error {
            Unbuilt::Rules(error) => error.into(),
            Unbuilt::Script(error) => error.into(),
        })
    }

    fn slot(&self, key: (Origin, Vec<Override>)) -> Built {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if built.len() >= KEPT_GAMES && !built.contains_key(&key) {
            built.clear();
        }
        built.entry(key).or_default().clone()
    }
}
