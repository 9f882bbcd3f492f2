//! Any game behind object-safe traits, so that the layers above need not be generic.
//!
//! A [`Family`] builds a [`Definition`], which threads share. Each thread takes an [`Instance`] of
//! it, and from that a position and its [`Dialogue`] to play one game in words, or a [`Runner`] to play many in
//! silence. Each is implemented once for all games, so the loops behind it stay generic.

mod dialogue;
mod family;
mod instance;
mod load;
mod runner;
#[cfg(test)]
pub mod testing;

pub use dialogue::Dialogue;
#[cfg(test)]
pub use family::Samples;
pub use family::{Family, Finished, Loaded, LoadedGame, ScriptRequest, Scripting, StandardGame, Templates, Variants};
pub use instance::{Definition, Instance, SeatedBot, WorthError, shared};
pub use load::bundled_game;
pub use runner::{RunError, Runner};
