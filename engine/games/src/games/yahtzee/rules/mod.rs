//! The rules of Yahtzee and its variants. They see dice as a handful; positions belong to the dialogue.

mod categories;
mod measures;
mod patterns;
mod play;
mod position;
mod settings;
mod tables;

pub use categories::{Categories, Category, CategorySet, MAX_CATEGORIES, Part, Scoring, unknown_category};
pub use patterns::Pattern;
pub use play::{Card, Move, Refusal, Scored, State};
pub use settings::{Joker, Order, Settings};
pub use tables::{Functions, Yahtzee};
