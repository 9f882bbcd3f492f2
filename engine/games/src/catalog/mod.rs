//! Turns the names and paths that users give into games and bots.

mod bots;
mod error;
mod file;
mod list;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Deref;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use error::CatalogError;
pub use file::folder_for;
pub use list::{EXPERT, Entry, FAMILIES, Solving, bots, family, games, scripted_bots, solving};

use self::file::read_script;
use crate::bot::Program;
use crate::definition::{Definition, Instance, LoadedGame, ScriptRequest, StandardGame, bundled_game};
use crate::expert::Experts;
use dicecup_rules::dialogue::is_script_path;
use dicecup_rules::game::{Override, RulesError};
use dicecup_rules::limits::SCRIPT_BYTES;
use dicecup_rules::solve::{SolutionCache, Solutions};
use dicecup_script::coverage::Coverage;
use dicecup_script::{Options, ScriptError, Source};

/// What messages call a script that has no file.
const UNNAMED: &str = "script";

/// Games whose tables are kept, so that checking many variants needs no more memory than a few.
const KEPT_GAMES: usize = 32;

/// The script of a game, or `None` for a standard game, which has none.
pub fn script_of_game(name: &str, folder: &Path) -> Result<Option<Source>, CatalogError> {
    match bundled_game(FAMILIES, name) {
        Some((_, script)) => Ok(Some(Source::new(script.name, script.text))),
        None if is_script_path(name) => read_script(name, folder).map(Some),
        None => standard_game(name).map(|_| None).map_err(|error| error.with_script_in(folder)),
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

type Key = (Origin, Vec<Override>);

/// Filled by the first thread that needs it, while any others wait.
type Built = Arc<OnceLock<Result<Arc<dyn Definition>, Unbuilt>>>;

#[derive(Clone)]
enum Unbuilt {
    Rules(RulesError),
    Script(ScriptError),
}

/// What all threads of one run share: its bots, its solutions, and each game's tables, which are built once.
#[derive(Clone)]
pub struct SharedCatalog {
    options: Options,
    built: Arc<Mutex<HashMap<Key, Built>>>,
    experts: Arc<Experts>,
    /// The bots that are other programs, by name. Only the command line adds any.
    programs: Vec<(String, Arc<Program>)>,
}

impl Default for SharedCatalog {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl SharedCatalog {
    /// A catalog whose scripts run with these options.
    pub fn new(mut options: Options) -> Self {
        options.vocabularies = FAMILIES.iter().filter_map(|family| family.vocabulary).collect();
        Self { options, built: Arc::default(), experts: Arc::default(), programs: Vec::new() }
    }

    /// The same with a cache of its solutions and trained bots.
    #[must_use]
    pub fn with_cache(self, cache: Arc<dyn SolutionCache>) -> Self {
        Self { experts: Experts::new(Solutions::cached_in(cache)).into(), ..self }
    }

    /// A catalog like this one that has loaded nothing, and whose scripts run with other options.
    pub fn with_options(&self, change: impl FnOnce(Options) -> Options) -> Self {
        Self { options: change(self.options.clone()), built: Arc::default(), ..self.clone() }
    }

    /// A catalog for this thread whose scripts count what they run.
    pub fn counting(&self, coverage: &Arc<Coverage>) -> Catalog {
        let with_coverage = |mut options: Options| {
            options.coverage = Some(Arc::clone(coverage));
            options
        };
        self.with_options(with_coverage).for_thread()
    }

    /// The solutions and trained bots of this run, which `optimal` and `expert` share.
    pub fn experts(&self) -> &Arc<Experts> {
        &self.experts
    }

    /// The catalog that this thread loads games with.
    pub fn for_thread(&self) -> Catalog {
        Catalog { shared: self.clone(), last: RefCell::default() }
    }

    fn slot(&self, key: Key) -> Built {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if built.len() >= KEPT_GAMES && !built.contains_key(&key) {
            built.clear();
        }
        built.entry(key).or_default().clone()
    }
}

/// Finds games and bots for one thread.
#[derive(Default)]
pub struct Catalog {
    shared: SharedCatalog,
    /// The game that it gave last, so that a run of one game's transcripts loads its script once.
    last: RefCell<Option<LoadedGame>>,
}

impl Deref for Catalog {
    type Target = SharedCatalog;

    fn deref(&self) -> &SharedCatalog {
        &self.shared
    }
}

impl Catalog {
    /// The part that other threads may hold.
    pub fn shared(&self) -> &SharedCatalog {
        &self.shared
    }

    /// The game with this name, or at this path from `folder`, for this thread.
    pub fn game(&self, name: &str, folder: &Path, overrides: &[Override]) -> Result<Rc<dyn Instance>, CatalogError> {
        Ok(self.open(&self.definition(name, folder, overrides)?)?.instance)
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
        Ok(self.open(&self.load(&script_of_text(source)?.embedded(), overrides)?)?.instance)
    }

    /// A game for this thread.
    pub fn open(&self, definition: &Arc<dyn Definition>) -> Result<LoadedGame, CatalogError> {
        let known = self.last.take().filter(|last| Arc::ptr_eq(&last.definition, definition));
        let loaded = known.map_or_else(|| LoadedGame::of(Arc::clone(definition)), Ok)?;
        self.last.replace(Some(loaded.clone()));
        Ok(loaded)
    }

    /// The game of a script that has been read.
    pub fn load(&self, source: &Source, overrides: &[Override]) -> Result<Arc<dyn Definition>, CatalogError> {
        let request = || ScriptRequest {
            source: source.clone(),
            overrides: overrides.to_vec(),
            options: self.options.clone(),
            families: FAMILIES,
        };
        let load = || {
            let loaded = request().load().map_err(Unbuilt::Script)?;
            self.last.replace(Some(loaded.clone()));
            Ok(loaded.definition)
        };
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
}
