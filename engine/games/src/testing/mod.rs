//! What the tests of all games share.

pub mod rules;
mod search;
pub mod solving;
