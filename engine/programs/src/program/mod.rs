//! Judges somebody's program by what the engine prints for the same inputs.
//!
//! A transcript is replayed into a `model`. `drive` types the model's inputs into the program
//! and gives a `run`. `explain` compares the two.

mod build;
mod dice;
mod drive;
mod explain;
mod judge;
mod matching;
mod model;
mod options;
mod run;
mod suite;
mod vocabulary;

pub use build::build;
pub use drive::RunError;
pub use options::{DEFAULT_TIMEOUT, Match, ProgramCheck, shell_options};
pub use suite::Suite;
