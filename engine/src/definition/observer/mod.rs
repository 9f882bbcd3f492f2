//! One game that is followed from outside: its dice and moves are read off another program's screen.

mod observable;
mod position;
mod terms;
mod throw;

pub use observable::{Moment, Observable};
pub use position::{Observer, start};
pub use terms::{Field, Legend, Miss, MoveKind, Offer, Shape, Values};
pub use throw::{Die, Throw};
