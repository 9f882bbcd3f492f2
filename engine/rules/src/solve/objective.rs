//! What a solver is asked, and what it answers.

use crate::game::Ranking;

/// What best play makes the most of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// The chance to win, where a tie of two counts half.
    Win,
    /// The mean final score.
    Score,
}

impl Goal {
    /// A value turned so that more is better.
    #[inline]
    pub fn merit(self, ranking: Ranking, value: f64) -> f64 {
        if self == Self::Score && ranking == Ranking::Lowest { -value } else { value }
    }
}

/// A table and a goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Objective {
    /// How many play.
    pub seats: usize,
    /// What each of them plays for.
    pub goal: Goal,
}

impl Objective {
    /// One player who wants the best mean score.
    pub const SOLO_SCORE: Self = Self { seats: 1, goal: Goal::Score };
}

/// What a whole game is worth under best play.
#[derive(Debug, Clone, PartialEq)]
pub enum Worth {
    /// The mean final score.
    ExpectedScore(f64),
    /// Each player's chance to win, in turn order.
    WinChances(Vec<f64>),
}

impl Worth {
    /// At a table of one or two, where this seat's chance or score is `value`.
    pub fn of_seat(seat: usize, value: f64, objective: Objective) -> Self {
        match objective.goal {
            Goal::Score => Self::ExpectedScore(value),
            Goal::Win => {
                Self::WinChances((0..objective.seats).map(|at| if at == seat { value } else { 1.0 - value }).collect())
            }
        }
    }
}
