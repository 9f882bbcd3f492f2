//! The file that a game is recorded into.
//!
//! A lock keeps other games from it. Nothing keeps an editor away, so each save first checks that
//! the file still holds the last one.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use dicecup_rules::limits::TRANSCRIPT_BYTES;
use dicecup_rules::text::{folder_of, save_atomically};

use crate::transcript::Recording;

/// A change in how saving goes, which the player should hear of.
pub enum SaveNews {
    /// It has begun to fail.
    Failing(io::Error),
    /// It works again.
    Recovered,
    /// Something else changed the file at this path, so the game has moved to a new one beside it.
    Moved(PathBuf),
    /// An undo would have cut what a person wrote from the file at this path, so the game has moved likewise.
    Spared(PathBuf),
}

/// Enough of a file to tell that it has changed.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Contents {
    length: u64,
    /// Of no more than a transcript may hold, since the file to be replaced can be anything.
    hash: u64,
}

impl Contents {
    fn of(length: u64, bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes[..bytes.len().min(TRANSCRIPT_BYTES)]);
        Self { length, hash: hasher.finish() }
    }
}

pub struct RecordFile {
    pub path: PathBuf,
    /// What the file held when it was last seen or written.
    contents: Option<Contents>,
    /// The resumed recording, until there is something new. The file is left alone till then.
    resumed: Option<String>,
    /// Whether it is still the file that the game was resumed from.
    is_original: bool,
    lock: Option<File>,
    failing: bool,
}

impl RecordFile {
    /// Takes a file, which need not exist, unless another game is being recorded into it.
    pub fn claim(path: &Path) -> io::Result<Self> {
        let lock = lock(path)?;
        Ok(Self {
            path: path.to_owned(),
            contents: contents(path),
            resumed: None,
            is_original: false,
            lock,
            failing: false,
        })
    }

    /// Says that `recording` was read from it.
    pub fn holding(self, recording: &Recording) -> Self {
        Self { resumed: Some(recording.text_in(folder_of(&self.path))), is_original: true, ..self }
    }

    /// Lets other games have it.
    pub fn released(self) -> Self {
        Self { lock: None, ..self }
    }

    /// Whether `path` is this file, however it is spelled.
    pub fn is_at(&self, path: &Path) -> bool {
        self.path == path || self.path.canonicalize().is_ok_and(|own| path.canonicalize().is_ok_and(|path| path == own))
    }

    /// Whether something else has written to it.
    pub fn has_changed(&self) -> bool {
        contents(&self.path).is_some_and(|now| Some(now) != self.contents)
    }

    /// Saves. If that fails the game can go on, since each later save tries again.
    pub fn keep(&mut self, recording: &Recording) -> Option<SaveNews> {
        let (was_failing, old_path) = (self.failing, self.path.clone());
        let is_spared = self.must_be_spared(recording);
        match self.write(recording) {
            Err(error) => (!was_failing).then_some(SaveNews::Failing(error)),
            Ok(()) if self.path != old_path && is_spared => Some(SaveNews::Spared(old_path)),
            Ok(()) if self.path != old_path => Some(SaveNews::Moved(old_path)),
            Ok(()) => was_failing.then_some(SaveNews::Recovered),
        }
    }

    /// Saves over whatever the file holds now.
    pub fn replace(&mut self, recording: &Recording) -> io::Result<()> {
        if self.has_changed() {
            // An editor leaves a new file, which another game may have taken since.
            self.lock = None;
            *self = Self::claim(&self.path)?;
        }
        self.write(recording)
    }

    fn must_be_spared(&self, recording: &Recording) -> bool {
        self.is_original && recording.has_cut_writing()
    }

    fn write(&mut self, recording: &Recording) -> io::Result<()> {
        let result = self.write_text(&recording.text_in(folder_of(&self.path)), self.must_be_spared(recording));
        self.failing = result.is_err();
        result
    }

    /// Whether it holds every move.
    pub fn is_up_to_date(&self) -> bool {
        !self.failing
    }

    fn write_text(&mut self, text: &str, must_be_spared: bool) -> io::Result<()> {
        if self.resumed.as_deref() == Some(text) {
            return Ok(());
        }
        let (now, new) = (contents(&self.path), Contents::of(text.len() as u64, text.as_bytes()));
        if now != Some(new) {
            if now.is_some() && (now != self.contents || must_be_spared) {
                (self.path, self.is_original) = (save_beside(&self.path, text)?, false);
            } else {
                save_atomically(&self.path, text)?;
            }
            // A save makes a new file, and the lock was on the old one.
            self.lock = lock(&self.path).unwrap_or_default();
        }
        (self.contents, self.resumed) = (Some(new), None);
        Ok(())
    }
}

/// Opens a regular file. A FIFO would wait for a writer.
fn open(path: &Path) -> Option<File> {
    path.is_file().then(|| File::open(path).ok())?
}

fn contents(path: &Path) -> Option<Contents> {
    let (file, mut bytes) = (open(path)?, Vec::new());
    (&file).take(TRANSCRIPT_BYTES as u64).read_to_end(&mut bytes).ok()?;
    Some(Contents::of(file.metadata().ok()?.len(), &bytes))
}

/// Locks a file, if there is one and its file system can. On Windows a lock would keep readers out too.
fn lock(path: &Path) -> io::Result<Option<File>> {
    let Some(file) = open(path).filter(|_| cfg!(unix)) else { return Ok(None) };
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another game is being recorded into it")),
        Err(TryLockError::Error(_)) => Ok(None),
    }
}

/// Saves under the first free name of `game-2.yaml`, `game-3.yaml` and so on.
fn save_beside(path: &Path, text: &str) -> io::Result<PathBuf> {
    let mut number = 1_u64;
    loop {
        number += 1;
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        let beside = path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
        match File::create_new(&beside) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => {
                created?;
                save_atomically(&beside, text).inspect_err(|_| drop(fs::remove_file(&beside)))?;
                return Ok(beside);
            }
        }
    }
}
