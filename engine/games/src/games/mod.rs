//! The games. Each folder holds one family: its rules, dialogue, wording, Rhai bindings and solver.

#[cfg(test)]
pub mod golf;
pub mod own;
pub mod pigs;
pub mod tiles;
pub mod yahtzee;
