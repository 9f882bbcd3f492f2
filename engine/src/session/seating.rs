//! Finds the bots that a table asks for.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Playable, SessionError};
use crate::bot::{Bot, BotError};
use crate::catalog::Catalog;
use crate::dialogue::{Entrant, is_script_path};

/// Snapshots pin these, so they name nothing that may change: bundled bots, the solver's reach, a system's error.
const UNKNOWN_NAME: &str = "none has that name. 'dicecup list' shows them";
const UNKNOWN_PATH: &str = "there is no script at that path";
const UNSUITED: &str = "it is not for this game, or not for so many players";

/// Reads the names of `--players` or `players`.
pub fn parse_players<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Vec<Entrant>, SessionError> {
    let parse = |(seat, name): (usize, &str)| {
        Entrant::parse(name).map_err(|reason| SessionError::BadName { seat, name: name.to_owned(), reason })
    };
    names.into_iter().enumerate().map(parse).collect()
}

pub struct Seating<'c> {
    pub catalog: &'c Catalog,
    pub folder: PathBuf,
    pub bots_are_recorded: bool,
}

impl Seating<'_> {
    /// Whether a bot is taken on trust until it must move: a recording outlives its scripts.
    pub fn is_deferred(&self, bot: &str) -> bool {
        self.bots_are_recorded && is_script_path(bot)
    }

    /// Builds a bot that is ready for a new game.
    pub fn build<G: Playable>(
        &self,
        game: &Arc<G>,
        bot: &str,
        seat: usize,
        seats: usize,
    ) -> Result<Box<dyn Bot<G>>, SessionError> {
        let recipe =
            self.catalog.bot(bot, &self.folder).map_err(|error| SessionError::NoBot { seat, error: error.into() })?;
        let failed = |error: BotError| SessionError::Bot {
            seat,
            name: Entrant::Bot(bot.to_owned()).shown_name(),
            error: error.into(),
        };
        let mut built = recipe.build(game, seats).map_err(failed)?;
        built.begin();
        Ok(built)
    }

    /// Says why a bot named at a prompt is a wrong input. A broken script is not one: it passes
    /// here, and stops the session with its own error when the table is seated.
    pub fn check_bot<G: Playable>(&self, game: &Arc<G>, bot: &str, seats: usize) -> Result<(), String> {
        if self.is_deferred(bot) {
            return Ok(());
        }
        match self.build(game, bot, 0, seats) {
            Err(SessionError::NoBot { error, .. }) if error.is_not_found() => {
                Err(if is_script_path(bot) { UNKNOWN_PATH } else { UNKNOWN_NAME }.to_owned())
            }
            Err(SessionError::Bot { error, .. }) if matches!(*error, BotError::Unsuited(_)) => Err(UNSUITED.to_owned()),
            _ => Ok(()),
        }
    }
}
