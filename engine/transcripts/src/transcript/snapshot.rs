//! Reads and writes insta's snapshot files, for users without Cargo.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use dicecup_rules::limits::REPLAY_OUTPUT_BYTES;
use dicecup_rules::text::{ReadError, read_file, read_file_or_pipe, save_atomically};

/// A snapshot's extension.
pub const EXTENSION: &str = "snap";

const PENDING_EXTENSION: &str = "snap.new";
const FENCE: &str = "---";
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

/// Reads the snapshot beside a transcript, if there is one.
pub fn read(path: &Path) -> Result<Option<Snapshot>, ReadError> {
    from_read(read_file(path, MAX_BYTES))
}

/// Like [`read`], for a path on the command line, which may be a pipe.
pub fn read_named(path: &Path) -> Result<Option<Snapshot>, ReadError> {
    from_read(read_file_or_pipe(path, MAX_BYTES))
}

fn from_read(text: Result<String, ReadError>) -> Result<Option<Snapshot>, ReadError> {
    let text = match text {
        Err(ReadError::Io(error)) if error.kind() == ErrorKind::NotFound => return Ok(None),
        other => other?,
    };
    let body = after_header(&text).unwrap_or(&text).trim_start_matches('\n');
    Ok(Some(Snapshot { header_bytes: text.len() - body.len(), text }))
}

fn after_header(text: &str) -> Option<&str> {
    let is_fence = |line: &str| line.trim_end() == FENCE;
    let mut lines = text.split_inclusive('\n');
    let mut bytes = lines.next().filter(|line| is_fence(line))?.len();
    lines.find(|line| {
        bytes += line.len();
        is_fence(line)
    })?;
    Some(&text[bytes..])
}

/// A screen as insta compares it: without blank lines at its start, or white space at its end.
pub fn trimmed(screen: &str) -> &str {
    screen.trim_start_matches('\n').trim_end()
}

/// Deletes the `NAME.snap.new` that insta left for review, once `NAME.snap` is right.
pub fn discard_pending(path: &Path) -> io::Result<()> {
    let pending = path.with_extension(PENDING_EXTENSION);
    if pending.is_file() { std::fs::remove_file(pending) } else { Ok(()) }
}

/// Writes a snapshot that insta accepts as its own.
pub fn write(path: &Path, screen: &str) -> io::Result<()> {
    save_atomically(path, format!("{HEADER}{screen}"))
}

impl Snapshot {
    /// The screen, [`trimmed`].
    pub fn screen(&self) -> &str {
        trimmed(&self.text[self.header_bytes..])
    }

    /// The lines of the file that come before the screen.
    pub fn header_lines(&self) -> usize {
        self.text[..self.header_bytes].matches('\n').count()
    }

    /// Whether it holds this screen.
    pub fn matches(&self, screen: &str) -> bool {
        self.screen() == trimmed(screen)
    }
}
