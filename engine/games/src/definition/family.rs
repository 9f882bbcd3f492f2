//! What a folder of `games` tells the catalog.

use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Engine, Position};

use dicecup_bundled::Bundled;
use dicecup_rules::dialogue::{Narrated, check_words, reword};
use dicecup_rules::game::{Override, RulesError};
use dicecup_script::variant::{Editable, Place, RunningScript, VariantRules};
use dicecup_script::{Options, Script, ScriptError, Source, Vocabulary};

use super::{Definition, Instance, shared};
use crate::position::Playable;

/// Games that share their rules' code: a standard game and its variants.
pub struct Family {
    /// Its name, which is also its standard game's.
    pub name: &'static str,
    /// The game that needs no script.
    pub standard: Option<StandardGame>,
    /// How a script makes one of its games.
    pub scripting: Option<Scripting>,
    /// Its bundled games that are scripts, in the order that lists show them.
    pub games: &'static [Bundled],
    /// The bundled bots that play only its games.
    pub bots: &'static [Bundled],
    /// Its words in scripts.
    pub vocabulary: Option<&'static Vocabulary>,
    /// What `dicecup new` prints.
    pub templates: Option<Templates>,
    /// What the conformance suite tries besides the bundled games.
    #[cfg(test)]
    pub samples: Samples,
}

type Build = fn(&[Override]) -> Result<Arc<dyn Definition>, RulesError>;

/// A game that is written in Rust.
pub struct StandardGame {
    /// One line about it.
    pub description: &'static str,
    /// Builds it, with some plain settings changed.
    pub build: Build,
}

/// What a script has left in `rules`, as a game, if it is of one family.
pub type Finished = Option<Result<LoadedGame, ScriptError>>;

/// A game that has just been loaded, for all threads and for this one.
#[derive(Clone)]
pub struct LoadedGame {
    /// For all.
    pub definition: Arc<dyn Definition>,
    /// For this one.
    pub instance: Rc<dyn Instance>,
}

impl LoadedGame {
    /// A definition, with a new instance of it.
    pub fn of(definition: Arc<dyn Definition>) -> Result<Self, ScriptError> {
        Ok(Self { instance: definition.instance()?, definition })
    }
}

/// A script to load as a game, with all that loading it needs.
#[derive(Clone)]
pub struct ScriptRequest {
    /// The script.
    pub source: Source,
    /// The changes of `--set`.
    pub overrides: Vec<Override>,
    /// How scripts run.
    pub options: Options,
    /// The families that its game may belong to.
    pub families: &'static [Family],
}

/// A script whose top level has run.
pub struct Loaded<'a> {
    /// What it left in `rules`.
    pub rules: &'a Dynamic,
    /// The script, compiled.
    pub script: &'a Rc<Script>,
    /// What was asked for.
    pub request: &'a ScriptRequest,
}

/// How a script makes a game of one family.
pub struct Scripting {
    /// Adds the family's types and functions to the engine that loads a game.
    pub register: fn(&mut Engine, &RunningScript, &[Override]),
    /// What `game(name)` gives for the standard game.
    pub draft: Option<fn(Place) -> Dynamic>,
    /// Makes the game from what a script has left.
    pub finish: fn(&Loaded) -> Finished,
}

/// The variants of a game whose settings are `S`.
pub struct Variants<S>(PhantomData<S>);

impl<S: Editable<Game: Playable + Send + Sync>> Variants<S> {
    /// Scripts edit the settings, and their functions fill the game's tables.
    pub const SCRIPTING: Scripting = Scripting {
        register: |engine, running, _| {
            VariantRules::<S>::register(engine, running);
            engine.register_fn("text", |draft: VariantRules<S>, key: &str, template: &str| {
                let refused = |message: String| RulesError::Unsound { message, suspects: &[] };
                draft.edit(|settings, _| reword::<S::Game>(settings.rewording_mut(), key, template).map_err(refused))
            });
        },
        draft: Some(VariantRules::<S>::standard),
        finish: |loaded| {
            let game = loaded.rules.read_lock::<VariantRules<S>>()?.finish(&loaded.request.overrides);
            Some(game.and_then(|game| {
                let clash = |message: String| loaded.script.fault(Position::NONE, message);
                check_words::<S::Game>(game.rewording()).map_err(clash)?;
                LoadedGame::of(shared(game))
            }))
        },
    };
}

/// Commented scripts to start from.
pub struct Templates {
    /// A bot, in which `GAME` stands for the game's words on a command line, and the line `FIELDS` for a position.
    pub bot: &'static str,
    /// What a variant can do besides changing plain settings.
    pub variant: &'static str,
    /// A whole game, in the family whose games are written wholly in Rhai.
    pub game: Option<&'static str>,
    /// `NAME=VALUE`, without which a bot is never asked.
    pub setting_for_bots: Option<&'static str>,
}

/// Regular expressions that random games of a family are drawn from.
#[cfg(test)]
pub struct Samples {
    /// Changes to the standard game, with spaces between.
    pub settings: &'static [&'static str],
    /// Whole scripts.
    pub scripts: &'static [&'static str],
    /// Whether every line stays within the width, whatever the names.
    pub keeps_width: bool,
}
