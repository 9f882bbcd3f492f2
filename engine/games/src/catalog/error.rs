//! Why a game or bot cannot be had.

use std::io::ErrorKind;
use std::path::Path;

use dicecup_rules::game::RulesError;
use dicecup_rules::limits::SCRIPT_BYTES;
use dicecup_rules::text::{ReadError, did_you_mean, printable, quoted, size};
use dicecup_script::ScriptError;

use super::list::{bots, games};
use crate::expert::BotFileError;

/// A game or bot that cannot be had.
#[derive(Debug, thiserror::Error)]
pub enum CatalogError {
    /// No game has this name.
    #[error("there is no game {}{}", quoted(.0), game_hint(.0))]
    UnknownGame(String),
    /// No bot has this name.
    #[error("there is no bot {}{} (`dicecup list` shows them; a script's path ends in .rhai, and a trained bot's in .bot)", quoted(.0), did_you_mean(.0, bots().iter().map(|bot| bot.name)))]
    UnknownBot(String),
    /// No game or bot has this name, but a script does, with its extension.
    #[error("there is no {kind} {}; did you mean {}?", quoted(name), quoted(&format!("{name}.rhai")))]
    WithoutExtension {
        /// `game` or `bot`.
        kind: &'static str,
        /// As it was given.
        name: String,
    },
    /// What follows a bot's name sets nothing.
    #[error("the bot {}: {reason}", quoted(bot))]
    Parameters {
        /// The name with its parameters.
        bot: String,
        /// What is wrong with them.
        reason: String,
    },
    /// A script's file gave no text.
    #[error("{}{}: {error}", printable(path), error.line().map_or_else(String::new, |line| format!(":{line}")))]
    Unreadable {
        /// The file.
        path: String,
        /// Why not.
        error: ReadError,
    },
    /// A `.bot` file holds no bot.
    #[error("{}: {error}", printable(path))]
    Untrained {
        /// The file.
        path: String,
        /// Why not.
        error: BotFileError,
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
    /// Points from an unknown name to the script that has it in `folder`, if there is one.
    pub(super) fn with_script_in(self, folder: &Path) -> Self {
        let is_script = |name: &str| folder.join(format!("{name}.rhai")).is_file();
        match self {
            Self::UnknownGame(name) if is_script(&name) => Self::WithoutExtension { kind: "game", name },
            Self::UnknownBot(name) if is_script(&name) => Self::WithoutExtension { kind: "bot", name },
            other => other,
        }
    }

    /// The setting from `--set` or `set` that was refused, if that is the cause.
    pub fn refused_setting(&self) -> Option<&str> {
        match self {
            Self::Rules(RulesError::Setting(error)) | Self::Script(ScriptError::Override(error)) => Some(error.name()),
            _ => None,
        }
    }

    /// Whether nothing has the name or path. At a name prompt that is only a wrong input.
    pub fn is_not_found(&self) -> bool {
        self.is_missing_file()
            || matches!(
                self,
                Self::UnknownGame(_) | Self::UnknownBot(_) | Self::WithoutExtension { .. } | Self::Parameters { .. }
            )
    }

    /// Whether a script's file is not there.
    pub fn is_missing_file(&self) -> bool {
        matches!(self, Self::Unreadable { error: ReadError::Io(error), .. } if error.kind() == ErrorKind::NotFound)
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
