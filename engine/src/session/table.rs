//! One game in progress, with its players.

use std::sync::Arc;

use super::seating::Seating;
use super::{Playable, SessionError};
use crate::bot::Bot;
use crate::dialogue::{Entrant, Narrator, Printed, Scene, table_names};
use crate::dice::ChaCha;
use crate::limits::ROLLS_PER_GAME;
use crate::rules::{Need, TooManyRolls};

/// How a game ended.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct GameResult {
    /// The names, by seat.
    pub players: Vec<String>,
    /// The scores, by seat.
    pub scores: Vec<u32>,
    /// Those who share the win; nobody when a lone Tiles player loses.
    pub winners: Vec<String>,
    /// How the dialogue put it.
    #[serde(skip)]
    pub announcement: String,
}

struct BotSeat<G: Playable> {
    name: String,
    /// `None` while recorded lines stand in for it.
    bot: Option<Box<dyn Bot<G>>>,
    generator: ChaCha,
}

impl<G: Playable> BotSeat<G> {
    fn loaded(
        &mut self,
        game: &Arc<G>,
        seating: &Seating,
        seat: usize,
        seats: usize,
    ) -> Result<(&mut dyn Bot<G>, &mut ChaCha), SessionError> {
        let bot = match &mut self.bot {
            Some(bot) => bot,
            deferred => deferred.insert(seating.build(game, &self.name, seat, seats)?),
        };
        Ok((&mut **bot, &mut self.generator))
    }
}

pub struct Table<G: Playable> {
    pub narrator: G::Narrator,
    state: G::State,
    names: Vec<String>,
    /// By seat; `None` for a person.
    bots: Vec<Option<Box<BotSeat<G>>>>,
    rolls: u32,
}

impl<G: Playable> Table<G> {
    pub fn new(
        game: &Arc<G>,
        players: &[Entrant],
        seed: u64,
        seating: &Seating,
        out: &mut Printed,
    ) -> Result<Self, SessionError> {
        let seats = players.len();
        if !game.seats().contains(&seats) {
            return Err(SessionError::SeatCount { count: seats, allowed: game.seats() });
        }
        let mut bots = Vec::with_capacity(seats);
        for (seat, entrant) in players.iter().enumerate() {
            bots.push(match entrant {
                Entrant::Person(_) => None,
                Entrant::Bot(name) => Some(Box::new(BotSeat {
                    name: name.clone(),
                    bot: (!seating.is_deferred(name)).then(|| seating.build(game, name, seat, seats)).transpose()?,
                    generator: ChaCha::for_seat(seed, seat),
                })),
            });
        }
        let (state, names) = (game.start(seats), table_names(players));
        let narrator = G::Narrator::begin(&Scene { game: &**game, state: &state, names: &names }, out);
        Ok(Self { narrator, state, names, bots, rolls: 0 })
    }

    pub fn scene<'a>(&'a self, game: &'a G) -> Scene<'a, G> {
        Scene { game, state: &self.state, names: &self.names }
    }

    pub fn need(&self, game: &G) -> Need {
        game.need(&self.state)
    }

    pub fn bot_is_to_move(&self, game: &G) -> bool {
        matches!(self.need(game), Need::Move { seat } if self.bots[seat].is_some())
    }

    pub fn roll(&mut self, game: &G, side: u32, out: &mut Printed) -> Result<(), TooManyRolls> {
        if self.rolls == ROLLS_PER_GAME {
            return Err(TooManyRolls);
        }
        self.rolls += 1;
        let event = game.roll(&mut self.state, side);
        self.narrator.rolled(&Scene { game, state: &self.state, names: &self.names }, side, event, out);
        Ok(())
    }

    pub fn read(&self, game: &G, line: &str) -> Result<G::Move, String> {
        self.narrator.read(&self.scene(game), line)
    }

    pub fn play(&mut self, game: &G, line: &str, chosen: G::Move, out: &mut Printed) {
        let event = game.play(&mut self.state, chosen);
        self.narrator.played(&Scene { game, state: &self.state, names: &self.names }, line, event, out);
    }

    pub fn load_bots(&mut self, game: &Arc<G>, seating: &Seating) -> Result<(), SessionError> {
        let mut seated = self.bots.iter_mut().enumerate().filter_map(|(seat, bot)| Some((seat, bot.as_mut()?)));
        seated.try_for_each(|(seat, bot)| bot.loaded(game, seating, seat, self.names.len()).map(|_| ()))
    }

    /// The line of the bot whose turn it is. A forced move is typed without asking the bot.
    pub fn ask_bot(&mut self, game: &Arc<G>, seating: &Seating) -> Result<String, SessionError> {
        let Need::Move { seat } = self.need(game) else {
            return Err(SessionError::NoBotToMove);
        };
        let seated = self.bots[seat].as_mut().ok_or(SessionError::NoBotToMove)?;
        if game.move_count(&self.state) == 1 {
            return Ok(game.spell(&self.state, game.nth_move(&self.state, 0)));
        }
        let (bot, generator) = seated.loaded(game, seating, seat, self.names.len())?;
        match bot.choose(game, &self.state, generator) {
            Ok(chosen) => Ok(game.spell(&self.state, chosen)),
            Err(error) => Err(SessionError::Bot { seat, name: self.names[seat].clone(), error: error.into() }),
        }
    }

    pub fn finish(&self, game: &G, out: &mut Printed) -> GameResult {
        self.narrator.end(&self.scene(game), out);
        GameResult {
            players: self.names.clone(),
            scores: game.scores(&self.state).collect(),
            winners: game.winners(&self.state).map(|seat| self.names[seat].clone()).collect(),
            announcement: out.closing_lines(),
        }
    }
}
