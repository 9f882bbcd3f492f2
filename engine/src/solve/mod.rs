//! Exact best play, worked out from a game's tables alone.
//!
//! A [`Problem`] names a table and a goal. [`Solution::new`] sizes it up, refuses it or solves it,
//! and an [`Adviser`] then values the moves of any position that play can reach. [`Solutions`] keeps
//! those of one run, so that each is computed once, by the first thread that needs it.

mod adviser;
mod busy;
mod effort;
mod error;
mod pigs;
mod problem;
mod shared;
mod solution;
#[cfg(test)]
mod tests;
mod tiles;
mod yahtzee;

pub use adviser::{Adviser, TOLERANCE};
pub use busy::is_solving;
pub use effort::{Effort, Size};
pub use error::SolveError;
pub use problem::{Goal, Problem, Value};
pub use shared::{Shared, Solutions};
pub use solution::{Solution, Solvable};
