//! Plays a program that rolls its own dice, and checks what it prints against the rules.
//!
//! An `adapter` says how to read the program's `screen`. What its patterns match becomes `facts`,
//! which the `follower` tries on each `interpretation`: each way in which the game may have gone so far.
//! The `player` answers the prompts. A `game` runs all this once, and `run` adds many up,
//! with the `fairness` of their dice.

mod adapter;
mod facts;
mod fairness;
mod fault;
mod findings;
mod follower;
mod game;
mod interpretation;
mod listener;
mod observed;
mod player;
mod probe;
mod record;
mod run;
mod screen;
mod summary;
mod throw;

pub use adapter::{Adapter, KEYS, starter};
pub use fault::FaultKind;
pub use findings::{Example, FaultTally};
pub use game::Referee;
pub use record::{Mark, Record};
pub use summary::Summary;
