//! One throw of a game that has been played.

use crate::referee::throw::ListedThrow;

/// What a program has shown of a throw.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Shown {
    /// The new dice.
    Faces(Vec<String>),
    /// Only their sum.
    Sum(i64),
    /// Only that the turn has ended.
    Nothing,
}

/// A way in which a throw ends a turn. A program shows all throws that end it in one way, or none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    /// Whether it wins the game.
    pub is_win: bool,
    /// Whether it is the turn's first.
    pub is_first: bool,
}

/// A throw.
#[derive(Debug, Clone)]
pub struct Thrown {
    /// Its dice, if they can be listed.
    pub throw: Option<ListedThrow>,
    /// What they showed.
    pub shown: Shown,
    /// Whether it is only a guess that these dice were thrown.
    pub is_guess: bool,
    /// How it ended the turn, if it did.
    pub ending: Option<Ending>,
    /// The chance that it might have gone unseen. That is worked out only once the program has left a throw out.
    pub unseen_chance: Option<f64>,
    /// With that chance, the numbers that describe the game before it, each with its name in a report.
    pub situation: Vec<(String, i64)>,
}
