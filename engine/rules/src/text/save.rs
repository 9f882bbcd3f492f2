//! Replaces a file so that a crash or a full disk leaves the old one whole.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use tempfile::NamedTempFile;

const TEMPORARY_PREFIX: &str = ".dicecup-";
const TEMPORARY_LETTERS: usize = 6;
/// Enough of a file to tell what wrote it.
const HEAD_BYTES: u64 = 4096;

/// Runs the save that it is given, and keeps the process from ending meanwhile.
pub type SaveGuard = fn(&mut dyn FnMut() -> io::Result<()>) -> io::Result<()>;

static GUARD: OnceLock<SaveGuard> = OnceLock::new();

/// Has every later save run by `guard`. Signals belong to the program, so the library sets none itself.
pub fn guard_saves(guard: SaveGuard) {
    GUARD.get_or_init(|| guard);
}

/// Whether writing to `path` loses nothing of the user's: it holds nothing, or `is_same_kind` knows its first lines.
pub fn may_replace(path: &Path, is_same_kind: impl FnOnce(&str) -> bool) -> bool {
    let mut head = Vec::new();
    !path.is_file()
        || (File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).is_ok()
            && (head.is_empty() || is_same_kind(&encoding_rs::UTF_8.decode(&head).0)))
}

/// Writes `contents` beside `path`, then renames it into place.
pub fn save_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut save = || {
        let mut new = Replacement::of(path)?;
        new.write_all(contents.as_ref())?;
        new.finish()
    };
    match GUARD.get() {
        Some(guard) => guard(&mut save),
        None => save(),
    }
}

/// A file that takes the place of another once it is whole. If it is dropped before, the other stays.
pub struct Replacement {
    /// Locked, which tells it from one that a killed process has left.
    new: NamedTempFile,
    path: PathBuf,
}

impl Replacement {
    /// An empty file beside `path`, which need not exist. Links are followed, and permissions kept.
    pub fn of(path: &Path) -> io::Result<Self> {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        clear_leftovers(folder_of(&path));
        let mut names = tempfile::Builder::new();
        let new = names.prefix(TEMPORARY_PREFIX).rand_bytes(TEMPORARY_LETTERS).make_in(folder_of(&path), create)?;
        if let Some(old) = old {
            new.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { new, path })
    }

    /// Puts it in place.
    pub fn finish(self) -> io::Result<()> {
        self.new.as_file().sync_data()?;
        // Closing would not unlock it while a child that is being started shares it.
        let _ = self.new.persist(&self.path)?.unlock();
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.new.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.new.as_file_mut().flush()
    }
}

/// Makes and locks a temporary file with the usual permissions, where `tempfile` would make it private.
/// `AlreadyExists` asks for another name.
fn create(path: &Path) -> io::Result<File> {
    if !is_temporary(path) {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    let file = File::create_new(path)?;
    // Until it is locked, another process may take it for a leftover.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

/// A name such as `.dicecup-config` may be a person's.
fn is_temporary(path: &Path) -> bool {
    let letters = path.file_name().and_then(|name| name.to_str()?.strip_prefix(TEMPORARY_PREFIX)).unwrap_or_default();
    letters.len() == TEMPORARY_LETTERS
        && letters.bytes().all(|letter| letter.is_ascii_alphanumeric())
        && !letters.bytes().all(|letter| letter.is_ascii_lowercase())
}

/// Deletes the temporary files of killed processes. Once for each folder, so that many saves stay quick.
fn clear_leftovers(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if is_temporary(&entry.path())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The folder that holds a file: `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_clears_what_a_killed_one_left_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let kept = [".dicecup-config", ".dicecup-Ab12Cd.yaml", ".dicecup-Busy01"];
        for name in kept.iter().chain(&[".dicecup-Ab12Cd"]) {
            fs::write(path(name), "text").unwrap();
        }
        let under_way = File::open(path(".dicecup-Busy01")).unwrap();
        under_way.lock().unwrap();
        save_atomically(&path("game.yaml"), "game: pig").unwrap();
        let left: BTreeSet<PathBuf> = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        assert_eq!(left, kept.into_iter().chain(["game.yaml"]).map(path).collect());
    }

    #[test]
    fn only_a_file_of_the_same_kind_may_be_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.csv");
        let may = || may_replace(&path, |head| head.starts_with("game,"));
        assert!(may());
        for (text, expected) in [("", true), ("\u{feff}game,seed\n", true), ("fn choose(game) {}", false)] {
            fs::write(&path, text).unwrap();
            assert_eq!(may(), expected, "{text}");
        }
    }
}
