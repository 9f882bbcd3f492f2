//! The dialogue before a game.

use super::{Entrant, Printed, Sentence};

/// Says why a bot, by its name, cannot sit at a table of so many seats.
pub type BotCheck<'a> = &'a dyn Fn(&str, usize) -> Result<(), Sentence>;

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

/// An unusual way through set-up, which a suite should try.
pub struct Oddity {
    /// A name for its file.
    pub name: &'static str,
    /// What it shows, as a sentence.
    pub about: &'static str,
    /// All that is typed.
    pub lines: Vec<String>,
}

impl Oddity {
    /// The same from lines of any type.
    pub fn new(name: &'static str, about: &'static str, lines: &[&dyn ToString]) -> Self {
        Self { name, about, lines: lines.iter().map(|line| line.to_string()).collect() }
    }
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

    /// The lines that begin a game for so many, if it can, with these names or this seed where it asks for them.
    fn lines_for(&self, names: &[String], seed: u64) -> Option<Vec<String>>;

    /// The line that leaves it, where it opens again after a game.
    fn last_line(&self) -> Option<String> {
        None
    }

    /// Its wrong inputs, and those that are only just right. With `seed`, every seat of a full table gets a turn.
    fn oddities(&self, seed: u64) -> Vec<Oddity>;

    /// What can be typed now, in words.
    fn help(&self) -> Sentence;
}
