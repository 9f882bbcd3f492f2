//! Copies what a student handed in, so that building and running it change none of that.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use dicecup_rules::limits::MIB;
use dicecup_rules::text::{folder_of, grouped, quoted, size};
use dicecup_transcripts::transcript::label_of;

use crate::process::make_link;

const MAX_BYTES: u64 = 512 * MIB as u64;
const MAX_FILES: usize = 100_000;
const MAX_DEPTH: usize = 100;
/// A file with a zero byte this near its start is not text.
const BYTES_PROBED: u64 = 1024;
const CHUNK_BYTES: usize = 16 * 1024;
const LINKS_NAMED: usize = 10;

/// Why there is no copy.
#[derive(Debug, Clone, thiserror::Error)]
pub enum CopyError {
    #[error("cannot read {0}: {1}")]
    Unreadable(String, String),
    #[error("{0} does not open: {1}")]
    BrokenZip(String, String),
    #[error("a zip file has a path that leaves its folder: {}", quoted(.0))]
    LeavesZip(String),
    #[error("{0} is a link that leads out of the student's folder")]
    LeavesFolder(String),
    #[error("it is past the limit of {}, {} files or {MAX_DEPTH} folders inside each other", size(MAX_BYTES as usize), grouped(MAX_FILES as u64))]
    TooLarge,
    /// The only one that is not the student's doing.
    #[error("cannot make a copy in the temporary folder: {0}")]
    Write(String),
}

impl From<io::Error> for CopyError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::InvalidFilename
            | ErrorKind::InvalidInput
            | ErrorKind::AlreadyExists
            | ErrorKind::NotADirectory
            | ErrorKind::IsADirectory => Self::Unreadable("one of its names".to_owned(), error.to_string()),
            _ => Self::Write(error.to_string()),
        }
    }
}

pub fn unreadable(path: &Path, error: &dyn Display) -> CopyError {
    CopyError::Unreadable(label_of(path), error.to_string())
}

/// One submission on its way into a folder.
#[derive(Default)]
pub struct Intake {
    bytes: u64,
    files: usize,
    /// What the student should know about what was left out.
    pub notes: Vec<String>,
}

impl Intake {
    /// Counts a file against the limits.
    pub fn count(&mut self, bytes: u64, depth: usize) -> Result<(), CopyError> {
        (self.bytes, self.files) = (self.bytes.saturating_add(bytes), self.files + 1);
        if self.bytes > MAX_BYTES || self.files > MAX_FILES || depth > MAX_DEPTH {
            Err(CopyError::TooLarge)
        } else {
            Ok(())
        }
    }

    /// Stops counting a zip file, whose contents take its place.
    pub fn discount(&mut self, bytes: u64) {
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    /// Copies a file to `to`, or a folder's contents into it. Pipes and devices, which may never end, are left out.
    /// `mode` is added to each file's own.
    pub fn copy(&mut self, from: &Path, to: &Path, mode: u32) -> Result<(), CopyError> {
        let real = from.canonicalize().map_err(|error| unreadable(from, &error))?;
        if to.starts_with(&real) {
            return Err(unreadable(from, &"it holds the temporary folder; set TMPDIR to another"));
        }
        for entry in WalkDir::new(&real).min_depth(real.is_dir().into()) {
            let inside = |path: &Path, root: &Path| -> PathBuf {
                root.iter().chain(path.strip_prefix(&real).unwrap_or(path)).collect()
            };
            let refuse = |error: walkdir::Error| {
                let path = inside(error.path().unwrap_or(&real), from);
                error.io_error().map_or_else(|| unreadable(&path, &error), |cause| unreadable(&path, cause))
            };
            let entry = entry.map_err(refuse)?;
            let (path, kind, metadata) = (entry.path(), entry.file_type(), entry.metadata().map_err(refuse)?);
            let (target, refuse) = (inside(path, to), |error: io::Error| unreadable(&inside(path, from), &error));
            self.count(metadata.len(), entry.depth())?;
            if kind.is_dir() {
                fs::create_dir(&target)?;
            } else if kind.is_symlink() {
                // One that leaves is made to lead to itself, and is then dropped with those from zip files.
                let end = path.canonicalize().ok().filter(|end| end.starts_with(&real));
                let way = pathdiff::diff_paths(end.as_deref().unwrap_or(path), folder_of(path)).unwrap_or_default();
                make_link(&Path::new(".").join(way), &target)?;
            } else if kind.is_file() {
                #[cfg(unix)]
                let mode = mode | std::os::unix::fs::MetadataExt::mode(&metadata);
                let file = File::open(path).map_err(refuse)?;
                write_file(file.take(metadata.len()), refuse, &target, mode, metadata.modified()?)?;
            }
        }
        Ok(())
    }

    /// Deletes the links that lead out of the copy, or to nothing. The note does not tell which, so that it says
    /// nothing about the teacher's files.
    pub fn drop_stray_links(&mut self, copy: &Path) -> Result<(), CopyError> {
        let entries = WalkDir::new(copy).sort_by_file_name().into_iter().flatten();
        let links = entries.filter(walkdir::DirEntry::path_is_symlink).map(walkdir::DirEntry::into_path);
        let strays: Vec<PathBuf> =
            links.filter(|link| !link.canonicalize().is_ok_and(|end| end.starts_with(copy))).collect();
        self.notes.extend(strays.iter().take(LINKS_NAMED).map(|link| {
            let name = quoted(&link.strip_prefix(copy).unwrap_or(link).to_string_lossy());
            format!("{name} was not copied: it is a link that leads out of the submission, or to nothing")
        }));
        if let more @ 1.. = strays.len().saturating_sub(LINKS_NAMED) {
            self.notes.push(format!("nor were {more} more such links"));
        }
        Ok(strays.iter().try_for_each(fs::remove_file)?)
    }
}

/// The time is kept for `make`. The copy may be written to, whatever the original allowed.
pub fn write_file(
    mut source: impl Read,
    refuse: impl Fn(io::Error) -> CopyError,
    target: &Path,
    mode: u32,
    time: SystemTime,
) -> Result<(), CopyError> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode & 0o777 | 0o600);
    let (mut copy, mut chunk) = (options.write(true).create_new(true).open(target)?, [0; CHUNK_BYTES]);
    // `io::copy` would not tell the student's damaged file from the teacher's full disk.
    while let count @ 1.. = source.read(&mut chunk).map_err(&refuse)? {
        copy.write_all(&chunk[..count])?;
    }
    Ok(copy.set_modified(time)?)
}

/// Deletes a compiled program from a copy, so that only the build can bring it back. A script stays.
pub fn remove_old_binary(copy: &Path, program: &Path) -> io::Result<()> {
    let path = copy.join(program);
    let is_in_copy =
        path.parent().and_then(|folder| folder.canonicalize().ok()).is_some_and(|real| real.starts_with(copy));
    if !is_in_copy || !path.is_file() {
        return Ok(());
    }
    let mut start = Vec::new();
    let is_text = File::open(&path).and_then(|file| file.take(BYTES_PROBED).read_to_end(&mut start)).is_ok()
        && !start.contains(&0);
    if is_text { Ok(()) } else { fs::remove_file(path) }
}
