//! Tests of the board on ratatui's test backend, with a clock of their own and no threads.

mod controls;
#[cfg(unix)]
mod panics;
mod random;
mod rig;
mod screens;
mod secrets;
