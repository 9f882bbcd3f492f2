//! A deterministic, scriptable engine for terminal dice games.

mod bundled;
mod dice;
mod limits;
mod rules;
mod script;
mod solve;
mod text;
