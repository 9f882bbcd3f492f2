//! A strong player for any game, learned from its rules.
//!
//! A position's inputs light up `features`, from which a `net` tells each player's chances. The player looks at the
//! decisions up to the next roll with a `search`, or where there are secrets draws a move by `sampling`. [`train`](train()) plays games at many tables of `practice`, and the
//! `learner` fits the net to how they went. Nothing here knows any game.

mod crew;
mod experts;
mod features;
mod file;
mod learner;
mod model;
mod net;
mod player;
mod practice;
mod sampling;
mod search;
mod stages;
mod survey;
#[cfg(test)]
mod tests;
mod train;

pub use self::experts::Experts;
pub(crate) use self::experts::{goal_at, is_known_too_large, is_ready};
pub use self::file::{BOT_BYTES, BotFileError, TrainedBot};
pub(crate) use self::player::Restlessness;
pub use self::train::{Trained, Training, train};
