//! What a solver is asked, and what it answers.

/// What best play makes the most of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// The chance to win, where a tie of two counts half.
    Win,
    /// The mean final score.
    Score,
}

/// A table and a goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Problem {
    /// How many play.
    pub seats: usize,
    /// What each of them plays for.
    pub goal: Goal,
}

impl Problem {
    /// One player who wants the highest mean score.
    pub const SOLO_SCORE: Self = Self { seats: 1, goal: Goal::Score };
}

/// What a whole game is worth under best play.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// The mean final score.
    ExpectedScore(f64),
    /// Each player's chance to win, in turn order.
    WinChances(Vec<f64>),
}
