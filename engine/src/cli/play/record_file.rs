//! The file that a game is recorded into.

use std::io;
use std::path::{Path, PathBuf};

use crate::cli::output;
use crate::text::{folder_of, save_atomically};
use crate::transcript::{Recording, label_of};

pub struct RecordFile {
    pub path: PathBuf,
    /// What it holds, so that nothing is written twice.
    saved: Option<String>,
    failing: bool,
}

impl RecordFile {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), saved: None, failing: false }
    }

    /// The file that `recording` was read from, which is left alone until there is something new.
    pub fn holding(path: &Path, recording: &Recording) -> Self {
        Self { saved: Some(recording.text_in(folder_of(path))), ..Self::new(path) }
    }

    /// Saves, and if that fails says so once: the game goes on, and each later save tries again.
    pub fn keep(&mut self, recording: &Recording) {
        let result = self.write(recording);
        match (&result, self.failing) {
            (Err(error), false) => {
                output::warning(format_args!("cannot save {}: {error}. The game goes on.", label_of(&self.path)));
            }
            (Ok(()), true) => {
                output::diagnostic(&format!("{} is saved again, with every move.\n", label_of(&self.path)));
            }
            _ => {}
        }
        self.failing = result.is_err();
    }

    pub fn write(&mut self, recording: &Recording) -> io::Result<()> {
        let text = recording.text_in(folder_of(&self.path));
        if self.saved.as_ref() != Some(&text) {
            save_atomically(&self.path, &text)?;
            self.saved = Some(text);
        }
        Ok(())
    }

    /// Whether it holds every move.
    pub fn is_up_to_date(&self) -> bool {
        !self.failing
    }
}
