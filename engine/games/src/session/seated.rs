//! A table with who sits at it.

use std::rc::Rc;

use dicecup_rules::dialogue::{Entrant, Printed, table_names};
use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Need, PlayError};
use dicecup_rules::limits::ROLLS_PER_GAME;

use super::seating::Seating;
use super::{Detail, SessionError, Table};
use crate::bot::BotSource;
use crate::definition::{Instance, SeatedBot};
use crate::fields::GivenPosition;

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
    /// `None` while recorded lines stand in for it.
    loaded: Option<SeatedBot>,
    generator: ChaCha,
    /// Whether it is asked for the moves that are recorded for it.
    catches_up: bool,
    is_refused: bool,
}

pub struct SeatedTable {
    pub table: Table,
    game: Rc<dyn Instance>,
    /// Whether it began from a given position.
    is_placed: bool,
    /// By seat; `None` for a person.
    bots: Vec<Option<Box<BotSeat>>>,
    rolls: u32,
    /// Whether the line that comes next is a bot's own answer.
    has_asked: bool,
}

impl SeatedTable {
    /// Starts a game. Nothing is printed unless every player can be seated.
    pub fn new(
        game: &Rc<dyn Instance>,
        (players, shown_names): (&[Entrant], Vec<String>),
        position: Option<&GivenPosition>,
        seed: u64,
        detail: Detail,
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
                loaded: None,
                generator: ChaCha::for_seat(seed, seat),
                catches_up: seating.may_remember(name),
                is_refused: seating.is_refused(name),
            })),
        };
        let mut opening = Printed::new(out.words());
        let people = (0..players.len()).filter(|&seat| matches!(players[seat], Entrant::Person(_))).collect();
        let table = Table::new(&**game, [table_names(players), shown_names], people, position, detail, &mut opening)?;
        let (game, bots) = (Rc::clone(game), players.iter().enumerate().map(bot_seat).collect());
        let mut seated = Self { table, game, is_placed: position.is_some(), bots, rolls: 0, has_asked: false };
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
        let Need::Move { seat } = self.table.position().need() else { return None };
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
        let (Need::Move { seat }, true) = (self.table.position().need(), self.bot_to_move().is_some()) else {
            return Err(SessionError::NoBotToMove);
        };
        self.has_asked = true;
        if self.table.position().move_count() == 1 {
            return Ok(self.table.position().spell(0));
        }
        if self.bots[seat].as_ref().is_some_and(|bot| bot.is_refused) {
            return Err(SessionError::ExpertInTest { seat });
        }
        self.load_bot(seat, seating)?;
        let position = self.table.position();
        let index = self.bots[seat].as_mut().and_then(|bot| Some(bot.loaded.as_mut()?(position, &mut bot.generator)));
        let failed = |error| SessionError::Bot { seat, name: self.table.names()[seat].clone(), error: Box::new(error) };
        Ok(position.spell(index.ok_or(SessionError::NoBotToMove)?.map_err(failed)?))
    }

    /// Asks the bot whose turn it is, unless it has been asked, and drops its answer. One that is gone or
    /// fails starts afresh, so its error shows only if it comes again when the bot must choose.
    pub fn catch_bot_up(&mut self, seating: &Seating) {
        if let Need::Move { seat } = self.table.position().need()
            && !self.has_asked
            && self.bots[seat].as_ref().is_some_and(|bot| bot.catches_up)
            && self.ask_bot(seating).is_err()
            && let Some(bot) = &mut self.bots[seat]
        {
            (bot.catches_up, bot.loaded) = (false, None);
        }
        self.has_asked = false;
    }

    pub fn finish(&self, out: &mut Printed) -> GameResult {
        self.table.end(out);
        let (view, names) = (self.table.position().view(None), self.table.names());
        GameResult {
            players: names.to_vec(),
            scores: view.scores,
            winners: view.winners.into_iter().map(|seat| names[seat].clone()).collect(),
            announcement: out.closing_lines(),
        }
    }

    fn load_bot(&mut self, seat: usize, seating: &Seating) -> Result<(), SessionError> {
        let seats = self.bots.len();
        if let Some(bot) = self.bots[seat].as_mut().filter(|bot| bot.loaded.is_none()) {
            let seat_bot = |bot_source: &BotSource| self.game.seat_bot(bot_source, seats, self.is_placed);
            bot.loaded = Some(seating.build(&bot.name, seat, seat_bot)?);
        }
        Ok(())
    }
}
