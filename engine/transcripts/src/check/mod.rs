//! Judges transcripts against their `expect` steps and their snapshots.

mod cause;
mod covered;
pub mod diff;
mod discover;
mod game_change;
mod score;
mod snapshots;
mod verdict;
mod weight;

pub use cause::{Cause, Kind, Sign};
pub use covered::{Branch, Covered};
pub use discover::discover;
pub use game_change::GameChange;
pub use score::{Score, Test, tests_of};
pub use snapshots::{Snapshots, compare_snapshot, judge_by_snapshot, judge_steps};
pub use verdict::{Problem, Status, Verdict, merged_by_cause};
pub use weight::Points;
