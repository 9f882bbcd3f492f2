//! Bots: bundled ones, scripts, and Rust functions.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use dicecup_games::bot::{BotSource, Choose, Function};
use dicecup_games::session::SessionError;
use dicecup_rules::dialogue::Entrant;

use super::shared::CATALOG;
use super::{Dice, Error, Move, Position};

type Failure = Box<dyn std::error::Error>;

/// A player for a [`Session`](super::Session) or for [`Game::simulate`](super::Game::simulate).
#[derive(Clone)]
pub struct Bot {
    pub(super) entrant: Entrant,
    pub(super) bot_source: BotSource,
}

impl Bot {
    /// A bundled bot, such as `optimal` or `expert`, or the path of a `.rhai` script or a `.bot` file. `@NAME=VALUE`
    /// after it sets a constant.
    ///
    /// # Errors
    ///
    /// If there is no such bot. A script is compiled only when it is seated.
    pub fn load(name: &str) -> Result<Self, Error> {
        Self::named(name, CATALOG.bot(name, Path::new(".")).map_err(Error::new)?)
    }

    /// A bot that calls `choose` wherever it has more than one move.
    ///
    /// Each game gets a clone of `choose` for each seat, so what it captures is its memory for that game. The
    /// [`Dice`] are the seat's own, and are the way to be random and still repeat.
    ///
    /// ```
    /// use dicecup::{Bot, Game};
    ///
    /// let careful = Bot::new("careful", |position, _dice| {
    ///     let written = if position.number("turn_points")? >= 20 { "hold()" } else { "roll()" };
    ///     Ok(position.find_move(written)?)
    /// })?;
    /// let simulation = Game::load("pig")?.simulate(&[careful, Bot::load("random")?], 1000, 0)?;
    /// assert!(simulation.bots[0].win_rate.mean > 0.8);
    /// # Ok::<(), dicecup::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no player can have this name.
    pub fn new<F>(name: &str, choose: F) -> Result<Self, Error>
    where
        F: FnMut(&Position, &mut Dice) -> Result<Move, Failure> + Clone + Send + Sync + 'static,
    {
        Self::named(name, BotSource::Function(Arc::new(Closure(choose))))
    }

    /// Its name at a table, which is in lower case unless it is a file's.
    #[must_use]
    pub fn name(&self) -> String {
        self.entrant.shown_name()
    }

    fn named(name: &str, bot_source: BotSource) -> Result<Self, Error> {
        let refused = |reason| Error::new(SessionError::BadName { seat: 0, name: name.to_owned(), reason });
        Ok(Self { entrant: Entrant::parse(&format!("bot:{name}")).map_err(refused)?, bot_source })
    }
}

impl fmt::Debug for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Bot").field(&self.name()).finish()
    }
}

struct Closure<F>(F);

impl<F> fmt::Debug for Closure<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Closure")
    }
}

impl<F> Function for Closure<F>
where
    F: FnMut(&Position, &mut Dice) -> Result<Move, Failure> + Clone + Send + Sync + 'static,
{
    fn begin(&self) -> Choose {
        let mut choose = self.0.clone();
        Box::new(move |position, generator| {
            let mut dice = Dice(generator.clone());
            let chosen = choose(&Position::for_bot(position), &mut dice);
            *generator = dice.0;
            chosen.map(|chosen| chosen.action).map_err(|failure| failure.to_string())
        })
    }
}
