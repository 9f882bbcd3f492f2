//! How much a confined program may take.

use std::io::ErrorKind;
use std::path::Path;

use walkdir::WalkDir;

use dicecup_rules::limits::MIB;
use dicecup_rules::text::{grouped, size};

/// Compilers need more than the programs that they make.
const LEAST_BUILD_MEMORY: usize = 2048 * MIB;
pub const DISK_BYTES: usize = 1024 * MIB;
const DISK_FILES: usize = 200_000;
pub const PROCESSES: usize = 256;
pub const THREADS: usize = 4096;

/// What a command does for a submission.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// It changes the files from which every run starts.
    Build,
    /// It works in a copy of those.
    Run,
}

impl Stage {
    pub(super) fn memory(self, of_a_run: usize) -> usize {
        if self == Self::Build { of_a_run.max(LEAST_BUILD_MEMORY) } else { of_a_run }
    }
}

/// Why a program was stopped. Each reads on from "it".
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux measures processes"))]
pub enum Excess {
    /// It held more than so many bytes.
    #[error("took more than {} of memory", size(*.0))]
    Memory(usize),
    /// Its folder grew too large.
    #[error("wrote more than {} or {} files", size(DISK_BYTES), grouped(DISK_FILES as u64))]
    Disk,
    /// Its folder cannot be measured.
    #[error("made a folder that cannot be read")]
    Unmeasured,
    /// It started too much at once.
    #[error("had more than {PROCESSES} processes or {} threads", grouped(THREADS as u64))]
    Tasks,
}

/// Measures a folder, in which a program may be at work.
pub fn check_disk(folder: &Path) -> Result<(), Excess> {
    let mut bytes: u64 = 0;
    for (count, entry) in WalkDir::new(folder).into_iter().enumerate() {
        match entry.and_then(|entry| entry.metadata()).map_err(|error| error.io_error().map(std::io::Error::kind)) {
            Ok(metadata) => bytes = bytes.saturating_add(metadata.len()),
            Err(Some(ErrorKind::PermissionDenied | ErrorKind::InvalidFilename)) => return Err(Excess::Unmeasured),
            Err(_) => {}
        }
        if bytes > DISK_BYTES as u64 || count > DISK_FILES {
            return Err(Excess::Disk);
        }
    }
    Ok(())
}
