//! The rules of the three families of games, as pure state machines over tables.
//!
//! Each family has `Settings`, a trait of `Functions` that fill its tables, and a type that holds
//! those tables and implements [`Game`]. The standard games fill the tables from Rust and variants
//! fill them from a script, so everything above this layer treats the two alike.

mod error;
mod family;
mod game;
mod multisets;
pub mod pigs;
mod playout;
mod settings;
pub mod tiles;
pub mod yahtzee;

pub use error::{RulesError, check_name};
pub(crate) use family::with_game;
pub use family::{Family, Rules};
pub use game::{Game, Need};
pub use multisets::{Multiset, Multisets};
pub use playout::{Counts, Playouts, TooManyRolls, play_out, play_randomly_after};
pub use settings::{Kind, Override, Setting, SettingError, Settings, Value};

/// The functions of the standard games.
#[derive(Debug, Clone, Copy)]
pub struct Standard;
