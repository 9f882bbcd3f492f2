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
    fn help(&self) -> Sentence;
}
