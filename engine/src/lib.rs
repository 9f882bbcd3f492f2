//! A deterministic, scriptable engine for terminal dice games.

mod bot;
mod bundled;
mod catalog;
mod dialogue;
mod dice;
mod limits;
mod rules;
mod script;
mod session;
mod solve;
mod text;
