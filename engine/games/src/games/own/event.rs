//! What happens in an own game.

use dicecup_rules::game::{Datum, Seats};

use super::effect::Question;
use super::template::Filled;
use super::throw::Throw;

/// What a dialogue must tell.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    TurnBegan {
        seat: usize,
        round: u32,
        scores: Vec<i64>,
    },
    Landed {
        seat: usize,
        throw: Throw,
        faces: Datum,
        viewers: Seats,
    },
    /// A text, with who is told.
    Said(Filled, Seats),
    /// A question was answered, in a game with secrets.
    Chose {
        seat: usize,
        value: Datum,
        viewers: Seats,
    },
    /// An answer to `ask_each` is shown.
    Revealed {
        seat: usize,
        value: Datum,
    },
    /// A question had one option, which was taken.
    OnlyOption {
        prompt: Filled,
        question: Question,
    },
    /// The text of `board`, before a question, with who may see it.
    Board(String, Seats),
}
