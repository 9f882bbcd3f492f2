//! The ground floor of dicecup: what a game is, its dice, its dialogue and what all solvers share.
//!
//! It knows no script and no particular game. Only the crate `dicecup` promises its items.

pub mod dialogue;
pub mod dice;
pub mod game;
pub mod limits;
pub mod solve;
pub mod text;
