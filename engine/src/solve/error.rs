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
    #[error("this game is too large to solve: it has {0}, and the limits are 4 GiB and 2 minutes")]
    TooLarge(Size),
    /// The system would not give the memory.
    #[error("there is not enough memory to solve this game: it has {0}")]
    OutOfMemory(Size),
    /// An iteration took far longer than its estimate.
    #[error("the values of this game had not settled at the limit of 2 minutes of work")]
    Unsettled,
}
