//! Finds the bots that a table asks for.

use std::path::PathBuf;

use dicecup_rules::dialogue::{Entrant, Sentence, is_bot_in_file, wording};
use dicecup_rules::text::same_name;

use super::SessionError;
use crate::bot::{BotError, BotSource};
use crate::catalog::{CatalogError, SharedCatalog, folder_for};
use crate::definition::Instance;

/// Reads the names of `--players` or `players`.
pub fn parse_players<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Vec<Entrant>, SessionError> {
    let parse = |(seat, name): (usize, &str)| {
        Entrant::parse(name).map_err(|reason| SessionError::BadName { seat, name: name.to_owned(), reason })
    };
    names.into_iter().enumerate().map(parse).collect()
}

/// Why a name at a prompt seats no bot.
pub struct RefusedBot {
    pub refusal: Sentence,
    /// The error of a broken script.
    pub cause: Option<String>,
}

#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Seating {
    pub catalog: SharedCatalog,
    pub folder: PathBuf,
    pub fallback_folder: Option<PathBuf>,
    pub checks_bots: bool,
    pub refuses_expert: bool,
    pub bots_are_recorded: bool,
    pub external_bots: Vec<String>,
    pub given_bots: Vec<Option<BotSource>>,
    /// Whether a person is there to name another bot.
    pub is_live: bool,
}

impl Seating {
    /// Whether a bot is taken on trust until it must move: a recording outlives its scripts and programs.
    pub fn is_deferred(&self, bot: &str) -> bool {
        (self.bots_are_recorded && is_bot_in_file(bot)) || (!self.is_live && self.was_external(bot))
    }

    /// Whether a bot is held to the moves that are recorded for it.
    pub fn is_checked(&self, bot: &str) -> bool {
        self.checks_bots && is_bot_in_file(bot)
    }

    /// Whether a bot may not choose here.
    pub fn is_refused(&self, bot: &str) -> bool {
        self.refuses_expert
            && !is_bot_in_file(bot)
            && self.catalog.bot(bot, &self.folder).is_ok_and(|it| it.is_expert())
    }

    fn was_external(&self, bot: &str) -> bool {
        self.external_bots.iter().any(|name| same_name(name, bot))
    }

    /// Whether a bot is asked again for its earlier moves, on which its later ones may depend. Asking `optimal` or
    /// `expert` would solve or learn the game.
    pub fn may_remember(&self, bot: &str) -> bool {
        is_bot_in_file(bot)
            || !matches!(self.catalog.bot(bot, &self.folder), Ok(BotSource::Optimal(_) | BotSource::Expert(..)))
    }

    /// Finds the bot of a seat, and hands it to `build`.
    pub fn build<T>(
        &self,
        bot: &str,
        seat: usize,
        build: impl FnOnce(&BotSource) -> Result<T, BotError>,
    ) -> Result<T, SessionError> {
        let folder = folder_for(bot, &self.folder, self.fallback_folder.as_deref());
        let given = self.given_bots.get(seat).cloned().flatten();
        let bot_source = given.map_or_else(|| self.catalog.bot(bot, folder), Ok).map_err(|error| match error {
            CatalogError::UnknownBot(name) | CatalogError::WithoutExtension { name, .. } if self.was_external(bot) => {
                SessionError::NoProgram { seat, name }
            }
            error => SessionError::NoBot { seat, error: error.into() },
        })?;
        build(&bot_source).map_err(|error| SessionError::Bot {
            seat,
            name: Entrant::Bot(bot.to_owned()).shown_name(),
            error: error.into(),
        })
    }

    /// Says why a bot named at a prompt is a wrong input. In a replay a broken script is not one: it
    /// passes here, and stops the session with its own error when the table is seated.
    pub fn check_bot(&self, game: &dyn Instance, bot: &str, seats: usize) -> Result<(), RefusedBot> {
        if self.is_deferred(bot) {
            return Ok(());
        }
        let (refusal, cause) = match self.build(bot, 0, |bot_source| game.check_bot(bot_source, seats).map(drop)) {
            Err(SessionError::NoBot { error, .. }) if error.is_not_found() => {
                (if is_bot_in_file(bot) { wording::missing_bot() } else { wording::unknown_bot() }, None)
            }
            Err(SessionError::Bot { error, .. }) if matches!(*error, BotError::Unsuited(_)) => {
                (wording::unsuited_bot(), None)
            }
            Err(error) if self.is_live && (is_bot_in_file(bot) || bot.contains('@') || self.was_external(bot)) => {
                (wording::broken_bot(), Some(error.to_string()))
            }
            _ => return Ok(()),
        };
        Err(RefusedBot { refusal, cause })
    }
}
