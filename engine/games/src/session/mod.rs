//! One table, line by line: joins the rules, the dice, a dialogue and the bots.
//!
//! A session does no I/O. Whoever drives it asks what it is [`Waiting`] for, gives it that, and
//! takes what was printed. The terminal, a replay and a check all do just this.

#[cfg(test)]
mod conformance;
mod error;
mod hint;
mod log;
mod seated;
mod seating;
mod setup;
mod supplied;
mod table;

use std::cell::Cell;
use std::rc::Rc;

pub use error::SessionError;
pub use hint::Hint;
pub use log::GameLog;
pub use seated::GameResult;
pub use seating::parse_players;
pub use setup::{Detail, Setup};
pub use table::{MadeMove, StepReport, Table};

use self::seated::SeatedTable;
use self::seating::Seating;
use self::table::Unplayed;
use crate::catalog::SharedCatalog;
use crate::definition::Instance;
use crate::fields::GivenPosition;
use dicecup_rules::dialogue::{Entrant, Lobby, Next, Printed, Role, table_names};
use dicecup_rules::dice::Cup;
use dicecup_rules::game::Need;
use dicecup_rules::limits::{LINE_BYTES, REPLAY_OUTPUT_BYTES};

/// What a session needs next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Waiting {
    /// A line from a person, or the end of the input.
    Person,
    /// A line from the bot whose turn it is.
    Bot,
    /// A die, where the driver supplies them.
    Roll {
        /// Its number of sides.
        sides: u32,
    },
    /// Nothing: the dialogue has ended.
    Ended,
}

enum Stage {
    Lobby,
    Playing(SeatedTable),
    Ended,
}

/// A dialogue in progress.
pub struct Session {
    game: Rc<dyn Instance>,
    seating: Seating,
    lobby: Option<Box<dyn Lobby>>,
    stage: Stage,
    seed: u64,
    cup: Cup,
    dice_are_supplied: bool,
    catches_bots_up: bool,
    detail: Detail,
    out: Printed,
    /// Whether the output that has been taken ends in the middle of a line.
    line_is_open: bool,
    /// Bytes that may still be printed, not counting those in `out`.
    room: usize,
    results: Vec<GameResult>,
    logs: Vec<GameLog>,
}

impl Session {
    /// A session that has printed nothing yet; [`Session::open`] comes next.
    pub fn new(game: &Rc<dyn Instance>, setup: &Setup, catalog: &SharedCatalog) -> Result<Self, SessionError> {
        let seed = setup.seed.unwrap_or(0);
        setup.generator.check_seed(seed)?;
        let mut session = Self {
            game: Rc::clone(game),
            seating: Seating {
                catalog: catalog.clone(),
                folder: setup.folder.clone(),
                fallback_folder: setup.fallback_folder.clone(),
                checks_bots: setup.checks_bots,
                refuses_expert: setup.refuses_expert,
                bots_are_recorded: setup.bots_are_recorded,
                external_bots: setup.external_bots.clone(),
                given_bots: setup.given_bots.clone(),
                is_live: false,
            },
            lobby: setup.players.is_none().then(|| game.lobby(setup.seed.is_some())),
            stage: Stage::Lobby,
            seed,
            cup: Cup::new(setup.generator, seed, setup.forced.clone()),
            dice_are_supplied: setup.dice_are_supplied,
            catches_bots_up: setup.catches_bots_up,
            detail: setup.detail,
            out: Printed::new(game.rewording()),
            line_is_open: false,
            room: setup.output_limit.unwrap_or(usize::MAX),
            results: Vec::new(),
            logs: Vec::new(),
        };
        if let Some(players) = &setup.players {
            session.seat(players, setup.position.as_ref())?;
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
        self.seating.is_live = true;
        self.room = usize::MAX;
    }

    /// Loads the scripts that recorded lines have stood in for, to learn early of one that is gone.
    pub fn load_recorded_bots(&mut self) -> Result<(), SessionError> {
        match &mut self.stage {
            Stage::Playing(seated) => seated.load_bots(&self.seating),
            _ => Ok(()),
        }
    }

    /// What it needs next.
    pub fn waiting(&self) -> Waiting {
        match &self.stage {
            Stage::Playing(seated) => match seated.table.position().need() {
                Need::Roll { sides } => Waiting::Roll { sides },
                _ if seated.bot_to_move().is_some() => Waiting::Bot,
                _ => Waiting::Person,
            },
            Stage::Lobby => Waiting::Person,
            Stage::Ended => Waiting::Ended,
        }
    }

    /// Takes a person's line, and says whether it was accepted. A wrong input changes nothing.
    pub fn type_line(&mut self, line: &str) -> Result<bool, SessionError> {
        if line.len() > LINE_BYTES {
            return Err(SessionError::LineTooLong);
        }
        self.line_is_open = false;
        let accepted = match (&mut self.stage, &mut self.lobby) {
            (Stage::Playing(seated), _) => seated.table.type_line(line, &mut self.out)?,
            (Stage::Lobby, Some(lobby)) => {
                let (cause, mut answer) = (Cell::new(None), Printed::new(self.game.rewording()));
                let check_bot = |bot: &str, seats: usize| {
                    self.seating.check_bot(&*self.game, bot, seats).map_err(|refused| {
                        cause.set(refused.cause);
                        refused.refusal
                    })
                };
                let next = lobby.read(line, &check_bot, &mut answer);
                if let Some(cause) = cause.take() {
                    self.out.mark(Role::Stderr, format_args!("error: {cause}\n"));
                }
                self.out.append(answer);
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
            (Stage::Lobby, Some(lobby)) => lobby.end_input(&mut self.out),
            _ => Next::End,
        };
        self.follow(&next)?;
        self.advance()
    }

    /// Asks the bot whose turn it is for its line, which [`Session::type_for_bot`] then plays.
    pub fn ask_bot(&mut self) -> Result<String, SessionError> {
        match &mut self.stage {
            Stage::Playing(seated) => seated.ask_bot(&self.seating),
            _ => Err(SessionError::NoBotToMove),
        }
    }

    /// The name of the bot whose turn it is, if it is held to the moves that are recorded for it.
    pub fn checked_bot(&self) -> Option<&str> {
        let Stage::Playing(seated) = &self.stage else { return None };
        seated.bot_to_move().filter(|bot| self.seating.is_checked(bot))
    }

    /// Plays a bot's line, which must be a legal move.
    pub fn type_for_bot(&mut self, line: &str) -> Result<(), SessionError> {
        let Stage::Playing(seated) = &mut self.stage else {
            return Err(SessionError::NoBotToMove);
        };
        let Need::Move { seat } = seated.table.position().need() else { return Err(SessionError::NoBotToMove) };
        if self.catches_bots_up {
            seated.catch_bot_up(&self.seating);
        }
        match seated.table.play(seat, line, true, &mut self.out) {
            Ok(()) => self.advance(),
            Err(Unplayed::Refused(refusal)) => {
                Err(SessionError::IllegalLine { line: line.to_owned(), refusal: refusal.text(self.game.rewording()) })
            }
            Err(Unplayed::Failed(error)) => Err(error.into()),
        }
    }

    /// What has been printed since the last call.
    pub fn take_output(&mut self) -> Printed {
        self.room = self.room.saturating_sub(self.out.len());
        self.line_is_open = self.out.leaves_line_open().unwrap_or(self.line_is_open);
        self.out.take()
    }

    /// The rules.
    pub fn game(&self) -> &Rc<dyn Instance> {
        &self.game
    }

    /// The game in progress, if there is one.
    pub fn table(&self) -> Option<&Table> {
        if let Stage::Playing(seated) = &self.stage { Some(&seated.table) } else { None }
    }

    /// Whether set-up is asking for names.
    pub fn wants_names(&self) -> bool {
        matches!(self.stage, Stage::Lobby) && self.lobby.as_ref().is_some_and(|lobby| lobby.wants_names())
    }

    /// Lines that could be typed now, bots' names aside.
    pub fn completions(&self) -> Vec<String> {
        match self.table() {
            Some(table) => table.completions(),
            None => self.lobby.as_ref().map(|lobby| lobby.completions()).unwrap_or_default(),
        }
    }

    /// What can be typed now, in words.
    pub fn help(&self) -> String {
        let help = self.table().map(Table::help).or_else(|| self.lobby.as_ref().map(|lobby| lobby.help()));
        help.map(|help| help.text(self.game.rewording())).unwrap_or_default()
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

    fn follow(&mut self, next: &Next) -> Result<(), SessionError> {
        match next {
            Next::Line | Next::Retry => {}
            Next::End => self.leave_table(),
            Next::Game { players, seed } => {
                if let Some(seed) = *seed {
                    self.seed = seed;
                    self.cup.reseed(seed);
                }
                self.seat(players, None)?;
            }
        }
        Ok(())
    }

    fn seat(&mut self, players: &[Entrant], position: Option<&GivenPosition>) -> Result<(), SessionError> {
        let shown_names = match self.detail {
            Detail::Steps(name) if !self.dice_are_supplied => name(&*self.game, players),
            _ => table_names(players),
        };
        let (game, seats) = (&self.game, (players, shown_names.clone()));
        let seated = SeatedTable::new(game, seats, position, self.seed, self.detail, &self.seating, &mut self.out)?;
        self.stage = Stage::Playing(seated);
        self.logs.push(GameLog { players: players.to_vec(), shown_names, reports: Vec::new() });
        Ok(())
    }

    fn leave_table(&mut self) {
        if let (Stage::Playing(seated), Some(log)) =
            (std::mem::replace(&mut self.stage, Stage::Ended), self.logs.last_mut())
        {
            log.reports = seated.table.reports;
        }
    }

    /// Rolls until the driver is needed or the dialogue ends.
    fn advance(&mut self) -> Result<(), SessionError> {
        let mut prompted = false;
        loop {
            if self.out.len() > self.room {
                let is_endless = self.out.len() > REPLAY_OUTPUT_BYTES / 2;
                return Err(if is_endless { SessionError::EndlessOutput } else { SessionError::TooMuchOutput });
            }
            let (Stage::Playing(seated), false) = (&mut self.stage, prompted) else {
                return Ok(());
            };
            match seated.table.position().need() {
                Need::Roll { sides: 2.. } if self.dice_are_supplied && !self.cup.has_forced_roll() => return Ok(()),
                Need::Roll { sides } => {
                    let side =
                        self.cup.roll(sides, |name| seated.table.position().throw()?.dice[0].side_named(name))?;
                    seated.roll(side, &mut self.out)?;
                }
                Need::Move { .. } => {
                    seated.table.prompt(&mut self.out);
                    prompted = true;
                }
                Need::Over => {
                    self.results.push(seated.finish(&mut self.out));
                    self.leave_table();
                    if let Some(lobby) = self.lobby.as_mut().filter(|lobby| lobby.returns()) {
                        lobby.open(&mut self.out);
                        self.stage = Stage::Lobby;
                    }
                }
            }
        }
    }
}
