//! Judges a program's dice.
//!
//! A game's throws are put on [`scale`]s, whose exact chances are known. The [`evidence`] picks the throws that are
//! independent, and [`tally`] weighs them with the tests of [`odds`]. [`unseen`] judges the throws that are not shown.

mod evidence;
mod odds;
mod scale;
mod tally;
#[cfg(test)]
mod tests;
mod thrown;
mod unseen;

pub use evidence::{DiceFinding, Evidence};
pub use thrown::{Ending, Shown, Thrown};
pub use unseen::Unseen;
