//! What the games say, and how they read a typed line. Nothing here does any I/O.
//!
//! A [`Lobby`] holds the set-up dialogue and a [`Narrator`] tells one game. Both write into a
//! [`Printed`]. Users' snapshots pin every character, so a game's sentences stand together in its
//! `wording` module and none of them may change.

mod entrant;
mod names_lobby;
pub mod pigs;
mod printed;
mod standings;
pub mod tiles;
mod typed;
mod wording;
pub mod yahtzee;

pub use entrant::{Entrant, is_script_path, table_names};
pub use printed::{Drawing, Printed, Role};

use crate::rules::Game;

/// The width that sentences and scorecards keep within.
pub const WIDTH: usize = 80;

/// A game that has a dialogue.
pub trait Spoken: Game + Sized {
    /// What tells one game.
    type Narrator: Narrator<Self>;

    /// The set-up dialogue.
    fn lobby(&self, seed_is_given: bool) -> Box<dyn Lobby>;

    /// Whether set-up asks for a seed where none is given.
    fn asks_for_seed(&self) -> bool {
        false
    }

    /// The rules in a few paragraphs, one to a line.
    fn explain(&self) -> String;

    /// A move as it is typed.
    fn spell(&self, state: &Self::State, chosen: Self::Move) -> String;
}

/// A position with its rules and its players' names.
#[derive(Debug)]
pub struct Scene<'a, G: Game> {
    /// The rules.
    pub game: &'a G,
    /// The position.
    pub state: &'a G::State,
    /// By seat.
    pub names: &'a [String],
}

/// Tells one game. Each method gets the position after what it tells of.
pub trait Narrator<G: Game> {
    /// Opens the game.
    fn begin(scene: &Scene<G>, out: &mut Printed) -> Self;

    /// Tells of one die.
    fn rolled(&mut self, scene: &Scene<G>, side: u32, event: G::Event, out: &mut Printed);

    /// Asks for the move that is needed; again after a wrong input.
    fn prompt(&self, scene: &Scene<G>, out: &mut Printed);

    /// The legal move that a line means, or one line that says why not and what is allowed.
    fn read(&self, scene: &Scene<G>, line: &str) -> Result<G::Move, String>;

    /// Tells of the move that `line` made.
    fn played(&mut self, scene: &Scene<G>, line: &str, event: G::Event, out: &mut Printed);

    /// Gives the result.
    fn end(&self, scene: &Scene<G>, out: &mut Printed);

    /// Lines that could be typed now.
    fn completions(&self, scene: &Scene<G>) -> Vec<String>;

    /// What can be typed now, in words.
    fn help(&self, scene: &Scene<G>) -> String;
}

/// Says why a bot, by its name, cannot sit at a table of so many seats.
pub type BotCheck<'a> = &'a dyn Fn(&str, usize) -> Result<(), String>;

/// What a lobby wants next.
#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    /// Another line.
    Line,
    /// Another line, since the last was refused.
    Retry,
    /// A game.
    Game {
        /// By seat.
        players: Vec<Entrant>,
        /// The seed, if set-up asked for one.
        seed: Option<u64>,
    },
    /// Nothing: the dialogue has ended.
    End,
}

/// The dialogue before a game.
pub trait Lobby {
    /// Prints the first question.
    fn open(&mut self, out: &mut Printed);

    /// Takes a typed line.
    fn read(&mut self, line: &str, check_bot: BotCheck, out: &mut Printed) -> Next;

    /// Takes the end of the input.
    fn end_input(&mut self, _out: &mut Printed) -> Next {
        Next::End
    }

    /// Whether it opens again after each game.
    fn returns(&self) -> bool {
        false
    }

    /// Whether it is asking for names, so that a bot's may be typed.
    fn wants_names(&self) -> bool;

    /// Lines that could be typed now, bots' names aside.
    fn completions(&self) -> Vec<String> {
        Vec::new()
    }

    /// What can be typed now, in words.
    fn help(&self) -> String;
}
