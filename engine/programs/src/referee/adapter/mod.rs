//! Adapters: how to read one program's screen, and how to answer its prompts.

mod answer;
mod expressions;
mod model;
mod names;
mod pattern;
mod read;
mod starter;
mod template;

pub use answer::{Answer, Answers, ROLL, kept_places};
pub use model::Adapter;
pub use names::{NOBODY, Names, TIE};
pub use pattern::{Filled, Hole, Match, Pattern};
pub use read::KEYS;
pub use starter::starter;
