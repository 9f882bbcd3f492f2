//! Exact best play, for any game that has a solver.
//!
//! An [`Objective`] names a table and a goal. [`Solution::new`] sizes it up, refuses it or solves it,
//! and an [`Adviser`] then values the moves of any position that play can reach. [`Solutions`] keeps
//! those of one run, so that each is computed once, by the first thread that needs it.

mod adviser;
mod cache;
mod effort;
mod error;
mod objective;
mod shared;
mod size;
mod solution;
pub mod turns;

pub use adviser::{Adviser, worth_from};
pub use cache::{SolutionCache, Task};
pub use effort::Effort;
pub use error::SolveError;
pub use objective::{Goal, Objective, Worth};
pub use shared::{Shared, Solutions, Solver};
pub use size::{MOST_BYTES, Size, work};
pub use solution::{Solution, Solvable};
