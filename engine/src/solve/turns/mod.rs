//! One solver for any game that can be told as turns over a list of slots.
//!
//! A [`model`] tells the turns. Each is expanded into a [`graph`], which all positions share that agree on the
//! slots that it touches. [`explore`] finds the positions between turns and links them into a [`web`], whose
//! [`components`] then get their [`values`] from the end of the game backwards. During play, [`advice`] reads
//! the values of single moves from the same graphs.

mod advice;
mod budget;
mod circuit;
mod components;
mod draft;
mod expand;
mod explore;
mod flat;
mod graph;
mod model;
mod policy;
mod stalling;
mod table;
mod values;
mod web;

pub use advice::Advice;
pub use circuit::{LONGEST, Value};
pub use flat::{Flat, worth_between};
pub use model::{After, Cursor, Model, Point, PointId, Spent};
pub use policy::{Decision, Lineup, Policy, Reads};
pub use table::Table;
