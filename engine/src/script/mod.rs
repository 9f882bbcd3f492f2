//! Rhai: variants, which run once to fill the rules' tables, and bots, which run at every decision.
//!
//! A [`Source`] can go to any thread; whatever is compiled from it stays on the thread that did so.
//! All script code runs inside a `Sandbox`, which counts its operations, lends it a large stack and
//! shows it to the [`Host`], whose watchdog stops what counting cannot.

mod arrays;
mod bot;
mod engine;
mod error;
mod explain;
mod inspect;
mod options;
mod program;
mod properties;
mod sandbox;
mod sorting;
mod source;
mod stack;
#[cfg(test)]
mod tests;
mod values;
mod variant;

pub use bot::{Playable, ScriptedBot};
pub use error::{Fault, ScriptError};
pub use options::{Activity, DEFAULT_MAX_OPERATIONS, Host, Options};
pub use sandbox::is_running;
pub use source::Source;
pub use stack::with_large_stack;
pub use variant::load_variant;

/// What a function that scripts call returns.
type Native<T> = Result<T, Box<rhai::EvalAltResult>>;
