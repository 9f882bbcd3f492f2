//! One way in which a game may have gone, given all that the program has printed.
//!
//! A screen leaves things open: who began, what a computer opponent chose, whether a hand is new or only
//! shown again. Each answer is a [`Interpretation`], and later facts rule the wrong ones out.

mod dice;
mod moves;
mod prompts;
mod repeats;
mod state;
mod throws;
mod unseen;
mod values;

pub use prompts::Fit;
pub use repeats::TELLING_DICE;
pub use state::{Consequence, Interpretation, Judged, Mismatch, Scene};
pub use throws::Throws;
