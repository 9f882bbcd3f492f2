//! Why a game was not solved.

use super::Size;

/// A refusal to solve.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SolveError {
    /// The game cannot be played by that many.
    #[error("this game is for {allowed}, not {seats}")]
    Seats {
        /// How many were asked for.
        seats: usize,
        /// How many may play, in words.
        allowed: String,
    },
    /// No solver covers this table and goal.
    #[error("{solved}; {instead}")]
    Unsolved {
        /// What is solved in this family.
        solved: &'static str,
        /// The nearest thing that can be done.
        instead: &'static str,
    },
    /// Solving would pass the limit on memory or work.
    #[error("this game is too large to solve: it has {0}, where 4 GiB and 2 minutes are allowed")]
    TooLarge(Size),
    /// The system would not give the memory.
    #[error("there is not enough memory to solve this game: it has {0}")]
    OutOfMemory(Size),
    /// An iteration took far longer than its estimate.
    #[error("the values of this game have not settled after twice the 2 minutes of work that are allowed")]
    Unsettled,
}

impl SolveError {
    /// Whether [`super::Effort::force`] would have gone on.
    pub fn is_over_limit(&self) -> bool {
        matches!(self, Self::TooLarge(_) | Self::Unsettled)
    }
}
