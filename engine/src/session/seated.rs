//! A table with who sits at it.

use super::SessionError;
use super::seating::Seating;
use crate::bot::position::GivenPosition;
use crate::definition::{Instance, Table};
use crate::dialogue::{Entrant, Printed, table_names};
use crate::dice::ChaCha;
use crate::game::{Need, PlayError};
use crate::limits::ROLLS_PER_GAME;

/// How a game ended.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct GameResult {
    /// The names, by seat.
    pub players: Vec<String>,
    /// The scores, by seat.
    pub scores: Vec<i64>,
    /// Those who share the win; nobody when a lone player loses.
    pub winners: Vec<String>,
    /// How the dialogue put it.
    #[serde(skip)]
    pub announcement: String,
}

struct BotSeat {
    name: String,
    /// Not while recorded lines stand in for it.
    is_loaded: bool,
    generator: ChaCha,
    /// Whether it is asked for the moves that are recorded for it.
    catches_up: bool,
}

pub struct SeatedTable {
    pub table: Box<dyn Table>,
    /// By seat; `None` for a person.
    bots: Vec<Option<Box<BotSeat>>>,
    rolls: u32,
    /// Whether the line that comes next is a bot's own answer.
    has_asked: bool,
}

impl SeatedTable {
    /// Starts a game. Nothing is printed unless every player can be seated.
    pub fn new(
        game: &dyn Instance,
        players: &[Entrant],
        position: Option<&GivenPosition>,
        seed: u64,
        seating: &Seating,
        out: &mut Printed,
    ) -> Result<Self, SessionError> {
        if !game.seats().contains(&players.len()) {
            return Err(SessionError::SeatCount { count: players.len(), allowed: game.seats() });
        }
        let bot_seat = |(seat, entrant): (usize, &Entrant)| match entrant {
            Entrant::Person(_) => None,
            Entrant::Bot(name) => Some(Box::new(BotSeat {
                name: name.clone(),
                is_loaded: false,
                generator: ChaCha::for_seat(seed, seat),
                catches_up: seating.may_remember(name),
            })),
        };
        let mut opening = Printed::default();
        let table = match position {
            Some(position) => game.table_at(position, table_names(players), &mut opening)?,
            None => game.table(table_names(players), &mut opening)?,
        };
        let mut seated =
            Self { table, bots: players.iter().enumerate().map(bot_seat).collect(), rolls: 0, has_asked: false };
        for (seat, entrant) in players.iter().enumerate() {
            if matches!(entrant, Entrant::Bot(name) if !seating.is_deferred(name) || seating.is_checked(name)) {
                seated.load_bot(seat, seating)?;
            }
        }
        out.append(opening);
        Ok(seated)
    }

    /// The name of the bot whose turn it is.
    pub fn bot_to_move(&self) -> Option<&str> {
        let Need::Move { seat } = self.table.need() else { return None };
        self.bots[seat].as_ref().map(|bot| bot.name.as_str())
    }

    pub fn roll(&mut self, side: u32, out: &mut Printed) -> Result<(), PlayError> {
        if self.rolls == ROLLS_PER_GAME {
            return Err(PlayError::TooManyRolls);
        }
        self.rolls += 1;
        self.table.roll(side, out)
    }

    pub fn load_bots(&mut self, seating: &Seating) -> Result<(), SessionError> {
        (0..self.bots.len()).try_for_each(|seat| self.load_bot(seat, seating))
    }

    /// The line of the bot whose turn it is. A forced move is typed without asking the bot.
    pub fn ask_bot(&mut self, seating: &Seating) -> Result<String, SessionError> {
        let (Need::Move { seat }, true) = (self.table.need(), self.bot_to_move().is_some()) else {
            return Err(SessionError::NoBotToMove);
        };
        self.has_asked = true;
        if self.table.move_count() == 1 {
            return Ok(self.table.spell(0));
        }
        self.load_bot(seat, seating)?;
        let line = self.bots[seat].as_mut().and_then(|bot| self.table.ask_bot(&mut bot.generator));
        let failed = |error| SessionError::Bot { seat, name: self.table.names()[seat].clone(), error: Box::new(error) };
        line.ok_or(SessionError::NoBotToMove)?.map_err(failed)
    }

    /// Asks the bot whose turn it is, unless it has been asked, and drops its answer. One that is gone or
    /// fails starts afresh, so its error shows only if it comes again when the bot must choose.
    pub fn catch_bot_up(&mut self, seating: &Seating) {
        if let Need::Move { seat } = self.table.need()
            && !self.has_asked
            && self.bots[seat].as_ref().is_some_and(|bot| bot.catches_up)
            && self.ask_bot(seating).is_err()
            && let Some(bot) = &mut self.bots[seat]
        {
            (bot.catches_up, bot.is_loaded) = (false, false);
        }
        self.has_asked = false;
    }

    pub fn finish(&self, out: &mut Printed) -> GameResult {
        let (outcome, names) = (self.table.finish(out), self.table.names());
        GameResult {
            players: names.to_vec(),
            scores: outcome.scores,
            winners: outcome.winners.into_iter().map(|seat| names[seat].clone()).collect(),
            announcement: out.closing_lines(),
        }
    }

    fn load_bot(&mut self, seat: usize, seating: &Seating) -> Result<(), SessionError> {
        if let Some(bot) = self.bots[seat].as_mut().filter(|bot| !bot.is_loaded) {
            seating.build(&bot.name, seat, |recipe| self.table.seat_bot(seat, recipe))?;
            bot.is_loaded = true;
        }
        Ok(())
    }
}
