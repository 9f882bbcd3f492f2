//! One solver for any game that can be told as turns over a list of slots.
//!
//! A `model` tells the turns. Each is expanded into a `graph`, which all positions share that agree on the
//! slots that it touches. `explore` finds the positions between turns and links them into a `starts`, whose
//! `components` then get their `values` from the end of the game backwards. During play, `advice` reads
//! the values of single moves from the same graphs.

mod advice;
mod budget;
mod components;
mod expand;
mod explore;
mod formula;
mod graph;
mod growing;
mod model;
mod number_list;
mod policy;
mod solved;
mod stalling;
mod starts;
mod values;

pub use advice::Advice;
pub use formula::{LONGEST, Value};
pub use model::{After, Cursor, Model, Point, PointId, Spent};
pub use number_list::{NumberList, worth_between};
pub use policy::{Decision, Lineup, Policy, Reads};
pub use solved::SolvedGame;
