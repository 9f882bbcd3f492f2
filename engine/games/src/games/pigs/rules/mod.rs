//! The rules of Pass the Pigs and its variants, Pig among them.

mod number_list;
mod play;
mod position;
mod settings;
mod tables;

pub use play::{Event, Landing, Move, Refusal, State};
pub use settings::{Face, Outcome, Settings, Win};
pub use tables::{Functions, Pigs, bad_outcomes};

/// The most players.
pub const MAX_SEATS: usize = 10;
