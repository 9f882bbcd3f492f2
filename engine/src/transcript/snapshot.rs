//! Reads and writes insta's snapshot files, for users without Cargo.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::limits::REPLAY_OUTPUT_BYTES;
use crate::text::{ReadError, read_file, save_atomically};

/// A snapshot's extension.
pub const EXTENSION: &str = "snap";

const FENCE: &str = "---\n";
const HEADER: &str = "---\nsource: dicecup\n---\n";
/// A screen holds the typed lines as well as the output, and an editor may have saved it as UTF-16.
const MAX_BYTES: usize = 4 * REPLAY_OUTPUT_BYTES;

/// A stored screen.
#[derive(Debug)]
pub struct Snapshot {
    text: String,
    header_bytes: usize,
}

/// `NAME.snap`, beside `NAME.yaml`.
pub fn path_for(transcript: &Path) -> PathBuf {
    transcript.with_extension(EXTENSION)
}

/// Reads a snapshot, if there is one.
pub fn read(path: &Path) -> Result<Option<Snapshot>, ReadError> {
    let text = match read_file(path, MAX_BYTES) {
        Err(ReadError::Io(error)) if error.kind() == ErrorKind::NotFound => return Ok(None),
        other => other?,
    };
    let header_end = text.starts_with(FENCE).then(|| text.find("\n---\n")).flatten();
    Ok(Some(Snapshot { header_bytes: header_end.map_or(0, |at| at + 1 + FENCE.len()), text }))
}

/// Writes a snapshot that insta accepts as its own.
pub fn write(path: &Path, screen: &str) -> io::Result<()> {
    save_atomically(path, &format!("{HEADER}{screen}"))
}

impl Snapshot {
    /// The screen, trimmed at the end as insta trims it.
    pub fn screen(&self) -> &str {
        self.text[self.header_bytes..].trim_end()
    }

    /// The lines of the file that come before the screen.
    pub fn header_lines(&self) -> usize {
        self.text[..self.header_bytes].matches('\n').count()
    }

    /// Whether it holds this screen.
    pub fn matches(&self, screen: &str) -> bool {
        self.screen() == screen.trim_end()
    }
}
