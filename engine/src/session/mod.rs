//! One table, line by line: joins the rules, the dice, a dialogue and the bots.
//!
//! A session does no I/O. Whoever drives it asks what it is [`Waiting`] for, gives it that, and
//! takes what was printed. The terminal, a replay and a check all do just this.

#[cfg(test)]
mod conformance;
mod error;
mod seating;
mod table;

use std::path::PathBuf;
use std::sync::Arc;

pub use error::SessionError;
pub use seating::parse_players;
pub use table::GameResult;

use self::seating::Seating;
use self::table::Table;
use crate::bot::Seatable;
use crate::catalog::Catalog;
use crate::dialogue::{Entrant, Lobby, Narrator, Next, Printed, Role, Scene, Spoken};
use crate::dice::{Cup, Generator};
use crate::limits::LINE_BYTES;
use crate::rules::Need;

/// A game that a session can run.
pub trait Playable: Spoken + Seatable {}

impl<G: Spoken + Seatable> Playable for G {}

/// Everything but the rules and the typed lines that decides how a session goes.
#[derive(Debug, Clone)]
pub struct Setup {
    /// Without one it is 0, unless set-up asks for it.
    pub seed: Option<u64>,
    /// Where the dice come from.
    pub generator: Generator,
    /// Rolls that come before the seed's.
    pub forced: Vec<u32>,
    /// If given, set-up is skipped and they play one game.
    pub players: Option<Vec<Entrant>>,
    /// Where bots' paths start from.
    pub folder: PathBuf,
    /// Whether recorded lines stand in for the bots, so that a script is read only if it must move.
    pub bots_are_recorded: bool,
    /// The most bytes that the session may print.
    pub output_limit: Option<usize>,
}

/// What a session needs next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Waiting {
    /// A line from a person, or the end of the input.
    Person,
    /// A line from the bot whose turn it is.
    Bot,
    /// Nothing: the dialogue has ended.
    Ended,
}

enum Stage<G: Playable> {
    SetUp,
    Playing(Box<Table<G>>),
    Ended,
}

/// A dialogue in progress.
pub struct Session<'c, G: Playable> {
    game: Arc<G>,
    seating: Seating<'c>,
    lobby: Option<Box<dyn Lobby>>,
    stage: Stage<G>,
    seed: u64,
    cup: Cup,
    out: Printed,
    /// Bytes that may still be printed, not counting those in `out`.
    room: usize,
    results: Vec<GameResult>,
}

impl<'c, G: Playable> Session<'c, G> {
    /// A session that has printed nothing yet; [`Session::open`] comes next.
    pub fn new(game: &Arc<G>, setup: &Setup, catalog: &'c Catalog) -> Result<Self, SessionError> {
        let seed = setup.seed.unwrap_or(0);
        setup.generator.check_seed(seed)?;
        let mut session = Self {
            game: Arc::clone(game),
            seating: Seating { catalog, folder: setup.folder.clone(), bots_are_recorded: setup.bots_are_recorded },
            lobby: setup.players.is_none().then(|| game.lobby(setup.seed.is_some())),
            stage: Stage::SetUp,
            seed,
            cup: Cup::new(setup.generator, seed, setup.forced.clone()),
            out: Printed::default(),
            room: setup.output_limit.unwrap_or(usize::MAX),
            results: Vec::new(),
        };
        if let Some(players) = &setup.players {
            session.seat(players)?;
        }
        Ok(session)
    }

    /// Runs up to the first line that must be typed.
    pub fn open(&mut self) -> Result<(), SessionError> {
        if let Some(lobby) = &mut self.lobby {
            lobby.open(&mut self.out);
        }
        self.advance()
    }

    /// Goes on from a replay with a person at the table: scripts are checked, and output has no limit.
    pub fn go_live(&mut self) {
        self.seating.bots_are_recorded = false;
        self.room = usize::MAX;
    }

    /// Loads the scripts that recorded lines have stood in for, to learn early of one that is gone.
    pub fn load_recorded_bots(&mut self) -> Result<(), SessionError> {
        match &mut self.stage {
            Stage::Playing(table) => table.load_bots(&self.game, &self.seating),
            _ => Ok(()),
        }
    }

    /// What it needs next.
    pub fn waiting(&self) -> Waiting {
        match &self.stage {
            Stage::Playing(table) if table.bot_is_to_move(&self.game) => Waiting::Bot,
            Stage::SetUp | Stage::Playing(_) => Waiting::Person,
            Stage::Ended => Waiting::Ended,
        }
    }

    /// Takes a person's line, and says whether it was accepted. A wrong input changes nothing.
    pub fn type_line(&mut self, line: &str) -> Result<bool, SessionError> {
        if line.len() > LINE_BYTES {
            return Err(SessionError::LineTooLong);
        }
        let accepted = match (&mut self.stage, &mut self.lobby) {
            (Stage::Playing(table), _) => match table.read(&self.game, line) {
                Ok(chosen) => {
                    table.play(&self.game, line, chosen, &mut self.out);
                    true
                }
                Err(refusal) => {
                    self.out.mark_line(Role::Refusal, refusal);
                    false
                }
            },
            (Stage::SetUp, Some(lobby)) => {
                let check_bot = |bot: &str, seats: usize| self.seating.check_bot(&self.game, bot, seats);
                let next = lobby.read(line, &check_bot, &mut self.out);
                self.follow(&next)?;
                next != Next::Retry
            }
            _ => false,
        };
        self.advance()?;
        Ok(accepted)
    }

    /// Takes the end of the input.
    pub fn end_input(&mut self) -> Result<(), SessionError> {
        let next = match (&self.stage, &mut self.lobby) {
            (Stage::SetUp, Some(lobby)) => lobby.end_input(&mut self.out),
            _ => Next::End,
        };
        self.follow(&next)?;
        self.advance()
    }

    /// Asks the bot whose turn it is for its line, which [`Session::type_for_bot`] then plays.
    pub fn ask_bot(&mut self) -> Result<String, SessionError> {
        match &mut self.stage {
            Stage::Playing(table) => table.ask_bot(&self.game, &self.seating),
            _ => Err(SessionError::NoBotToMove),
        }
    }

    /// Plays a bot's line, which must be a legal move.
    pub fn type_for_bot(&mut self, line: &str) -> Result<(), SessionError> {
        let Stage::Playing(table) = &mut self.stage else {
            return Err(SessionError::NoBotToMove);
        };
        let chosen = table
            .read(&self.game, line)
            .map_err(|refusal| SessionError::IllegalLine { line: line.to_owned(), refusal })?;
        self.out.mark_line(Role::BotLine, line);
        table.play(&self.game, line, chosen, &mut self.out);
        self.advance()
    }

    /// What has been printed since the last call.
    pub fn take_output(&mut self) -> Printed {
        self.room = self.room.saturating_sub(self.out.len());
        std::mem::take(&mut self.out)
    }

    /// The game in progress, if there is one.
    pub fn scene(&self) -> Option<Scene<'_, G>> {
        self.table().map(|table| table.scene(&self.game))
    }

    /// The move that a line would make now, if it would make one.
    pub fn move_for(&self, line: &str) -> Option<G::Move> {
        self.table()?.read(&self.game, line).ok()
    }

    /// Whether set-up is asking for names.
    pub fn wants_names(&self) -> bool {
        matches!(self.stage, Stage::SetUp) && self.lobby.as_ref().is_some_and(|lobby| lobby.wants_names())
    }

    /// Lines that could be typed now, bots' names aside.
    pub fn completions(&self) -> Vec<String> {
        match self.table() {
            Some(table) => table.narrator.completions(&table.scene(&self.game)),
            None => self.lobby.as_ref().map(|lobby| lobby.completions()).unwrap_or_default(),
        }
    }

    /// What can be typed now, in words.
    pub fn help(&self) -> String {
        match self.table() {
            Some(table) => table.narrator.help(&table.scene(&self.game)),
            None => self.lobby.as_ref().map(|lobby| lobby.help()).unwrap_or_default(),
        }
    }

    /// The seed in use, which set-up may have asked for.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Every roll so far.
    pub fn rolls(&self) -> &[u32] {
        self.cup.rolled()
    }

    /// The finished games.
    pub fn results(&self) -> &[GameResult] {
        &self.results
    }

    fn table(&self) -> Option<&Table<G>> {
        if let Stage::Playing(table) = &self.stage { Some(table) } else { None }
    }

    fn follow(&mut self, next: &Next) -> Result<(), SessionError> {
        match next {
            Next::Line | Next::Retry => {}
            Next::End => self.stage = Stage::Ended,
            Next::Game { players, seed } => {
                if let Some(seed) = *seed {
                    self.seed = seed;
                    self.cup.reseed(seed);
                }
                self.seat(players)?;
            }
        }
        Ok(())
    }

    fn seat(&mut self, players: &[Entrant]) -> Result<(), SessionError> {
        let table = Table::new(&self.game, players, self.seed, &self.seating, &mut self.out)?;
        self.stage = Stage::Playing(table.into());
        Ok(())
    }

    /// Rolls until a line must be typed or the dialogue ends.
    fn advance(&mut self) -> Result<(), SessionError> {
        let mut prompted = false;
        loop {
            if self.out.len() > self.room {
                return Err(SessionError::TooMuchOutput);
            }
            let (Stage::Playing(table), false) = (&mut self.stage, prompted) else {
                return Ok(());
            };
            match table.need(&self.game) {
                Need::Roll { sides } => table.roll(&self.game, self.cup.roll(sides)?, &mut self.out)?,
                Need::Move { .. } => {
                    table.narrator.prompt(&table.scene(&self.game), &mut self.out);
                    prompted = true;
                }
                Need::Over => {
                    self.results.push(table.finish(&self.game, &mut self.out));
                    self.stage = Stage::Ended;
                    if let Some(lobby) = self.lobby.as_mut().filter(|lobby| lobby.returns()) {
                        lobby.open(&mut self.out);
                        self.stage = Stage::SetUp;
                    }
                }
            }
        }
    }
}
