//! One way in which a game may have gone, given all that the program has printed.
//!
//! A screen leaves things open: who began, what a computer opponent chose, whether a hand is new or only
//! shown again. Each answer is a [`World`], and later facts rule the wrong ones out.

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
pub use state::{Judged, Mismatch, Scene, Verdict, World};
pub use throws::Throws;
