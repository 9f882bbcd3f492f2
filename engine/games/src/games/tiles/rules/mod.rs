//! The rules of the Game of Tiles and its variants.

mod number_list;
mod play;
mod position;
mod settings;
mod tables;
mod tile_set;

pub use play::{Move, Refusal, State, TurnEnd};
pub use settings::{BoardKind, Settings};
pub use tables::{Functions, Tiles};
pub use tile_set::TileSet;

/// The most tiles on a board.
pub const MAX_TILES: u32 = 12;

/// The most players.
pub const MAX_SEATS: usize = 10;

/// The most players that the menu offers.
pub const MENU_SEATS: usize = 3;
