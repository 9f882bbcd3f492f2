//! How a game ended, in terms that hold for every game.

use std::sync::Arc;

/// A statistic of a game's own, with its sum so far.
pub type Note = (Arc<str>, i64);

/// How long a game was.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    /// Single dice rolled, one-sided ones too.
    pub rolls: u32,
    /// Moves chosen from more than one.
    pub decisions: u32,
}

/// The result of a finished game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Outcome {
    /// By seat.
    pub scores: Vec<i64>,
    /// The seats that share the win, ascending. There may be none.
    pub winners: Vec<usize>,
    /// How many teams there were, if any.
    pub teams: Option<usize>,
    /// The place of each move that was chosen from several. Only a caller that puts an array here gets them.
    pub choices: Option<Vec<usize>>,
    /// What its steps noted.
    pub notes: Vec<Note>,
    /// The seat that moved first.
    pub starter: usize,
    /// The rounds played.
    pub rounds: u32,
    /// The game's own measures: all of seat 0's, then seat 1's, and so on.
    pub measures: Vec<i64>,
}

/// A number that a game reports for each seat, which a simulation averages.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Measure {
    /// The JSON object that holds it, if it is one of a set.
    pub group: Option<&'static str>,
    /// Its key in JSON.
    pub key: String,
    /// Its column in CSV.
    pub column: String,
    /// Its column where a row is one game.
    pub game_column: String,
    /// Its row in a report for people.
    pub label: String,
    /// What it counts.
    pub unit: Unit,
    /// When a report for people has that row.
    pub shown: Shown,
}

/// What a measure counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Points.
    Points,
    /// 1 for a game in which something happened, so that the mean is a rate.
    Games,
}

/// When a measure is worth a person's attention.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    /// In every report.
    Always,
    /// If it was ever more than 0.
    IfAny,
    /// It means little under these settings.
    Never,
}
