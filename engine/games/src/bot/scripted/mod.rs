//! Bots that are Rhai scripts, whose `choose` is called at each decision.

mod answers;
mod compiled;
mod context;
mod functions;
mod moves;
mod outcomes;
mod player;
mod seen;
mod watched;

pub use player::ScriptedBot;
pub use watched::WatchedBot;
