//! What the board remembers from one run to the next, beside its games.

use std::fs;
use std::path::PathBuf;

use crate::play::saved_games;

/// An empty file, which is there while the coach is on.
fn coach_file() -> Option<PathBuf> {
    Some(saved_games()?.0.with_file_name("coach"))
}

pub fn has_coach() -> bool {
    coach_file().is_some_and(|file| file.exists())
}

/// A folder that cannot be written is told of when the game is saved.
pub fn keep_coach(is_on: bool) {
    let Some(file) = coach_file() else { return };
    let _ = match file.parent() {
        Some(folder) if is_on => fs::create_dir_all(folder).and_then(|()| fs::File::create_new(&file).map(drop)),
        _ => fs::remove_file(&file),
    };
}
