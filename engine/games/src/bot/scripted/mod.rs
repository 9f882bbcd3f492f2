//! Bots that are Rhai scripts, whose `choose` is called at each decision.

mod answers;
mod context;
mod moves;
mod player;
mod watched;

pub use player::ScriptedBot;
pub use watched::WatchedBot;
