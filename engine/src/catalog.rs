//! Turns the names and paths that users give into games and bots.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::bot::{Recipe, Script};
use crate::bundled::{self, Bundled};
use crate::dialogue::is_script_path;
use crate::limits::SCRIPT_BYTES;
use crate::rules::{Family, Override, Rules, RulesError};
use crate::script::{Options, ScriptError, Source, load_variant};
use crate::solve::Solutions;
use crate::text::{ReadError, did_you_mean, printable, quoted, read_file, size};

/// What messages call a variant that stands in a transcript.
pub const EMBEDDED: &str = "script";

/// Games whose tables are kept, so that checking many variants needs no more memory than a few.
const KEPT_GAMES: usize = 32;

/// A bundled game or bot.
#[derive(Debug, Clone)]
pub struct Entry {
    /// What users call it.
    pub name: &'static str,
    /// One line about it.
    pub description: String,
}

/// A game or bot that cannot be had.
#[derive(Debug, thiserror::Error)]
pub enum CatalogError {
    /// No game has this name.
    #[error("there is no game {}{}", quoted(.0), game_hint(.0))]
    UnknownGame(String),
    /// No bot has this name.
    #[error("there is no bot {}{} (`dicecup list` shows them; a script's path ends in .rhai)", quoted(.0), did_you_mean(.0, bots().iter().map(|bot| bot.name)))]
    UnknownBot(String),
    /// A script's file gave no text.
    #[error("{}{}: {error}", printable(path), error.line().map_or_else(String::new, |line| format!(":{line}")))]
    Unreadable {
        /// The file.
        path: String,
        /// Why not.
        error: ReadError,
    },
    /// A transcript holds a script that would be too large as a file.
    #[error("the script is larger than the limit of {}", size(SCRIPT_BYTES))]
    ScriptTooLarge,
    /// The settings make no game.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// A script is at fault.
    #[error(transparent)]
    Script(#[from] ScriptError),
}

impl CatalogError {
    /// The setting from `--set` or `set` that was refused, if that is the cause.
    pub fn refused_setting(&self) -> Option<&str> {
        match self {
            Self::Rules(RulesError::Setting(error)) | Self::Script(ScriptError::Override(error)) => Some(error.name()),
            _ => None,
        }
    }

    /// Whether nothing has the name or path. At a name prompt that is only a wrong input.
    pub fn is_not_found(&self) -> bool {
        match self {
            Self::Unreadable { error: ReadError::Io(error), .. } => error.kind() == ErrorKind::NotFound,
            _ => matches!(self, Self::UnknownGame(_) | Self::UnknownBot(_)),
        }
    }
}

fn game_hint(name: &str) -> String {
    if bots().iter().any(|bot| bot.name.eq_ignore_ascii_case(name)) {
        "; that is a bot, and the game comes first".to_owned()
    } else if Path::new(name).extension().is_some_and(|extension| extension == "yaml" || extension == "yml") {
        "; for a transcript, use `dicecup replay FILE` or `dicecup play --resume FILE`".to_owned()
    } else {
        let near = did_you_mean(name, games().iter().map(|game| game.name));
        format!("{near} (`dicecup list` shows them; a script's path ends in .rhai)")
    }
}

/// The bundled games, standard ones first.
pub fn games() -> Vec<Entry> {
    let standard = |family: Family| Entry {
        name: family.name(),
        description: match family {
            Family::Tiles => "The Game of Tiles: roll two dice and cover tiles on a shared board.",
            Family::Yahtzee => "Yahtzee: five dice, three rolls and thirteen categories.",
            Family::Pigs => "Pass the Pigs as a C course sets it: no decisions, first to 100.",
        }
        .to_owned(),
    };
    Family::ALL.map(standard).into_iter().chain(bundled::VARIANTS.iter().map(entry)).collect()
}

/// The bundled bots, native ones first.
pub fn bots() -> Vec<Entry> {
    let native = [
        ("random", "Picks any legal move, each as likely as the next."),
        ("optimal", "Plays the exact best move, as `dicecup solve` computes it."),
    ];
    let native = native.map(|(name, description)| Entry { name, description: description.to_owned() });
    native.into_iter().chain(bundled::BOTS.iter().map(entry)).collect()
}

fn entry(script: &Bundled) -> Entry {
    Entry { name: script.name, description: Source::from(script).description() }
}

/// The script of a variant, or `None` for a standard game, which has none.
pub fn variant_source(name: &str, folder: &Path) -> Result<Option<Source>, CatalogError> {
    match bundled::variant(name) {
        Some(script) => Ok(Some(script.into())),
        None if is_script_path(name) => read_script(name, folder).map(Some),
        None if Family::named(name).is_some() => Ok(None),
        None => Err(CatalogError::UnknownGame(name.to_owned())),
    }
}

fn read_script(path: &str, folder: &Path) -> Result<Source, CatalogError> {
    let path = folder.join(path);
    let label = path.strip_prefix(".").unwrap_or(&path).to_string_lossy();
    match read_file(&path, SCRIPT_BYTES) {
        Ok(text) => Ok(Source::new(&label, &text)),
        Err(error) => Err(CatalogError::Unreadable { path: label.into_owned(), error }),
    }
}

/// What a game's tables are built from.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Origin {
    Standard(Family),
    Variant(Source),
}

/// Filled by the first thread that needs it, while any others wait.
type Built = Arc<OnceLock<Result<Rules, Unbuilt>>>;

#[derive(Clone)]
enum Unbuilt {
    Rules(RulesError),
    Script(ScriptError),
}

/// Finds games and bots for one run, and builds each game's tables once. Threads share it.
#[derive(Default)]
pub struct Catalog {
    options: Options,
    built: Mutex<HashMap<(Origin, Vec<Override>), Built>>,
    solutions: Arc<Solutions>,
}

impl Catalog {
    /// A catalog whose scripts run with these options.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// The game with this name, or at this path from `folder`.
    pub fn game(&self, name: &str, folder: &Path, overrides: &[Override]) -> Result<Rules, CatalogError> {
        let origin = variant_source(name, folder)?.map(Origin::Variant).or(Family::named(name).map(Origin::Standard));
        self.build(&origin.ok_or_else(|| CatalogError::UnknownGame(name.to_owned()))?, overrides)
    }

    /// The variant whose source a transcript holds.
    pub fn embedded_game(&self, source: &str, overrides: &[Override]) -> Result<Rules, CatalogError> {
        if source.len() > SCRIPT_BYTES {
            return Err(CatalogError::ScriptTooLarge);
        }
        self.build(&Origin::Variant(Source::new(EMBEDDED, source)), overrides)
    }

    /// The bot with this name, or at this path from `folder`.
    pub fn bot(&self, name: &str, folder: &Path) -> Result<Recipe, CatalogError> {
        let script = |source, family| Recipe::Script(Script { source, family, options: self.options.clone() });
        if name.eq_ignore_ascii_case("random") {
            Ok(Recipe::Random)
        } else if name.eq_ignore_ascii_case("optimal") {
            Ok(Recipe::Optimal(Arc::clone(&self.solutions)))
        } else if let Some(bundled) = bundled::bot(name) {
            Ok(script(bundled.into(), bundled.family))
        } else if is_script_path(name) {
            Ok(script(read_script(name, folder)?, None))
        } else {
            Err(CatalogError::UnknownBot(name.to_owned()))
        }
    }

    /// The solutions of this run, which `optimal` shares.
    pub fn solutions(&self) -> &Solutions {
        &self.solutions
    }

    fn build(&self, origin: &Origin, overrides: &[Override]) -> Result<Rules, CatalogError> {
        let built = self.slot((origin.clone(), overrides.to_vec()));
        let rules = built.get_or_init(|| match origin {
            Origin::Standard(family) => Rules::standard(*family, overrides).map_err(Unbuilt::Rules),
            Origin::Variant(source) => load_variant(source, overrides, &self.options).map_err(Unbuilt::Script),
        });
        rules.clone().map_err(|error| match error {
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

#[cfg(test)]
mod tests {
    use std::sync::Weak;
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;
    use crate::rules::with_game;
    use crate::script::{Activity, DEFAULT_MAX_OPERATIONS, Host};

    /// Counts the scripts that are started: no engine is built without telling the host.
    #[derive(Debug, Default)]
    struct Starts(AtomicUsize);

    impl Host for Starts {
        fn print(&self, _line: &str) {}

        fn watch(&self, _activity: Weak<Activity>) {
            self.0.fetch_add(1, Relaxed);
        }
    }

    fn scripts_started_by(games: &[&str]) -> usize {
        let starts = Arc::new(Starts::default());
        let catalog = Catalog::new(Options::new(DEFAULT_MAX_OPERATIONS, starts.clone()));
        for game in games {
            let mut words = game.split(' ');
            let name = words.next().unwrap();
            let overrides: Vec<Override> = words.map(|change| change.parse().unwrap()).collect();
            let (rules, bot) = (catalog.game(name, Path::new(""), &overrides), catalog.bot("random", Path::new("")));
            assert!(with_game!(&rules.unwrap(), game => bot.unwrap().build(game, 2).is_ok()));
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
}
