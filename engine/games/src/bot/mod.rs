//! Every kind of bot behind one trait, for any game.

mod chooser;
mod expert;
mod external;
mod function;
mod optimal;
mod random;
mod scripted;
mod source;

pub use chooser::{Bot, BotError};
pub use expert::{Skill, Slip};
pub use external::{Conversation, Launcher, Program};
pub use function::{Choose, Function};
pub use random::Random;
pub use source::BotSource;
