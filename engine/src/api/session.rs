//! A game that is played by typed lines.

use std::fmt;

use dicecup_games::bot::BotSource;
use dicecup_games::session::{self, SessionError, Setup, Waiting};
use dicecup_rules::dialogue::Entrant;

use super::shared::CATALOG;
use super::{Bot, Error, Game, Position};

/// Who has a seat in a [`Session`]. `"Ann".into()` is a person, and `bot.into()` is a [`Bot`].
///
/// As for `dicecup play --players`, `"bot:greedy".into()` is a bot too.
#[derive(Debug, Clone)]
pub struct Player(Seat);

#[derive(Debug, Clone)]
enum Seat {
    Named(String),
    Bot(Box<Bot>),
}

impl From<&str> for Player {
    fn from(name: &str) -> Self {
        Self(Seat::Named(name.to_owned()))
    }
}

impl From<Bot> for Player {
    fn from(bot: Bot) -> Self {
        Self(Seat::Bot(bot.into()))
    }
}

/// The dialogue of `dicecup play`, with its dice and its bots, but without any input or output of its own.
///
/// Bots move by themselves, so it always waits for a person's line or has ended. It stays on the thread that made it.
///
/// ```
/// use dicecup::{Bot, Game, Session};
///
/// let players = ["Ann".into(), Bot::load("greedy")?.into()];
/// let mut session = Session::new(&Game::load("yahtzee")?, &players, 1)?;
/// assert!(session.take_output().contains("Ann"));
/// assert!(!session.type_line("nonsense")?);
/// assert!(session.type_line("chance")?);
/// assert!(session.scores().iter().all(|&score| score > 0));
/// # Ok::<(), dicecup::Error>(())
/// ```
pub struct Session {
    inner: session::Session,
    /// What stopped it, which every later line gets again.
    failure: Option<Error>,
}

impl Session {
    /// Starts a game, with the dice that `dicecup play --seed` has. Without any players, the dialogue asks for them.
    ///
    /// # Errors
    ///
    /// If the game is not for these players or this seed, or if a bot or the game's script fails.
    pub fn new(game: &Game, players: &[Player], seed: u64) -> Result<Self, Error> {
        let seat = |(seat, Player(player)): (usize, &Player)| match player {
            Seat::Bot(bot) => Ok((bot.entrant.clone(), Some(bot.bot_source.clone()))),
            Seat::Named(name) => Entrant::parse(name)
                .map(|entrant| (entrant, None))
                .map_err(|reason| Error::new(SessionError::BadName { seat, name: name.clone(), reason })),
        };
        let (entrants, given_bots): (Vec<Entrant>, Vec<Option<BotSource>>) =
            players.iter().enumerate().map(seat).collect::<Result<_, Error>>()?;
        let (game, players) = (game.instance()?, (!entrants.is_empty()).then_some(entrants));
        let setup = Setup { players, given_bots, ..Setup::new(Some(seed), game.default_generator()) };
        let mut inner = session::Session::new(&game, &setup, &CATALOG).map_err(Error::new)?;
        inner.open().and_then(|()| move_bots(&mut inner)).map_err(Error::new)?;
        Ok(Self { inner, failure: None })
    }

    /// What has been printed since the last call, up to and with the next prompt. Bots' lines are in it, and yours are not.
    pub fn take_output(&mut self) -> String {
        self.inner.take_output().spans().map(|(_, text)| text).collect()
    }

    /// Types a person's line, and says whether the game took it. A wrong input only prints a complaint.
    ///
    /// # Errors
    ///
    /// If the dialogue has ended, or the line is past the limit. If a bot or the game's script fails, the session
    /// cannot go on, and its output so far can still be taken.
    pub fn type_line(&mut self, line: &str) -> Result<bool, Error> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        if self.inner.waiting() == Waiting::Ended {
            return Err(Error::new("the dialogue has ended, so no line can be typed"));
        }
        let typed = self.inner.type_line(line.trim_end_matches(['\r', '\n']));
        match typed.and_then(|accepted| move_bots(&mut self.inner).map(|()| accepted)) {
            Ok(accepted) => Ok(accepted),
            Err(error @ SessionError::LineTooLong) => Err(Error::new(error)),
            Err(error) => Err(self.failure.insert(Error::new(error)).clone()),
        }
    }

    /// Whether the dialogue has ended.
    #[must_use]
    pub fn finished(&self) -> bool {
        self.inner.waiting() == Waiting::Ended
    }

    /// A copy of the game in progress, if there is one.
    #[must_use]
    pub fn position(&self) -> Option<Position> {
        self.inner.table().map(|table| Position::new(table.position().fork()))
    }

    /// Each seat's score in the game in progress, or else in the last one.
    #[must_use]
    pub fn scores(&self) -> Vec<i64> {
        let last = || self.inner.results().last().map(|result| result.scores.clone());
        self.position().map(|position| position.scores()).or_else(last).unwrap_or_default()
    }

    /// The names of those who share the win of the last finished game.
    #[must_use]
    pub fn winners(&self) -> &[String] {
        self.inner.results().last().map_or(&[], |result| &result.winners)
    }
}

fn move_bots(session: &mut session::Session) -> Result<(), SessionError> {
    while session.waiting() == Waiting::Bot {
        let line = session.ask_bot()?;
        session.type_for_bot(&line)?;
    }
    Ok(())
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("position", &self.position()).finish_non_exhaustive()
    }
}
