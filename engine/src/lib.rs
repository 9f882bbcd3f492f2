//! A deterministic, scriptable engine for terminal dice games.

mod dice;
mod limits;
mod rules;
mod solve;
mod text;
