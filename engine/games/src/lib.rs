//! The games of dicecup, their bots, and the two ways to play them: a session of one table, and a simulation of many.
//!
//! Only the crate `dicecup` promises its items.

pub mod bot;
pub mod catalog;
pub mod definition;
pub mod expert;
pub mod fields;
mod games;
pub mod observed;
mod paint;
pub mod position;
pub mod session;
pub mod sim;
pub mod sketch;
#[cfg(test)]
mod testing;
