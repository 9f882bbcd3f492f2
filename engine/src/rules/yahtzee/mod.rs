//! Yahtzee and its variants. The rules see dice as a handful; positions belong to the dialogue.

mod categories;
mod patterns;
mod play;
mod settings;
mod tables;

pub use categories::{Categories, Category, CategorySet, MAX_CATEGORIES, Part, Scoring};
pub use patterns::{Pattern, longest_run};
pub use play::{Card, Event, Move, Refusal, Scored, State};
pub use settings::{Joker, Settings};
pub use tables::{Functions, Yahtzee};
