//! A game that people are playing: a session with its recording, which can be saved, undone and resumed.

mod game;
mod record_file;
mod resume;
mod saved_games;
#[cfg(test)]
mod undo_tests;

pub use game::LiveGame;
pub use record_file::{RecordFile, SaveNews};
pub use resume::{ResumeError, Resumed};
pub use saved_games::{SavedGames, Unfinished, name_of_game};
