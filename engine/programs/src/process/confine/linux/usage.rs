//! Measures what a process group holds.
//!
//! A limit from the kernel would be on each process alone, and on addresses, of which Java, Go and the sanitizers
//! reserve far more than they use.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::process::{Pid, setpriority_pgrp};

use crate::process::confine::limits::{Excess, PROCESSES, THREADS};

/// The lines of a status that count, in KiB. Pages of files can be dropped at any time, and do not.
const MEMORY_LINES: [&str; 4] = ["RssAnon:", "RssShmem:", "VmSwap:", "VmPTE:"];
/// A larger group gives way to other programs, which it could otherwise slow down until they time out.
const CROWD_PROCESSES: usize = 16;
const CROWD_THREADS: u64 = 128;
const LOWEST_PRIORITY: i32 = 19;

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn number(status: &str, key: &str) -> Option<u64> {
    status.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

/// The group of a process or a thread.
pub fn group_of(id: i32) -> Option<Pid> {
    // SAFETY: it takes and gives a number. `rustix` assumes a group above 0, which the kernel's threads lack.
    Pid::from_raw(unsafe { libc::getpgid(id) }.max(0))
}

pub fn check(group: Pid, memory: usize) -> Result<(), Excess> {
    let is_member =
        |folder: &PathBuf| folder.file_name().and_then(|name| group_of(name.to_str()?.parse().ok()?)) == Some(group);
    let members: Vec<PathBuf> = entries(Path::new("/proc")).filter(is_member).take(PROCESSES + 1).collect();
    if members.len() > PROCESSES {
        return Err(Excess::Tasks);
    }
    let (mut bytes, mut threads, mut nameless) = (0, 0, HashMap::new());
    // The first thread may have ended, and then shows nothing.
    let living = |thread: PathBuf| {
        let status = String::from_utf8_lossy(&fs::read(thread.join("status")).ok()?).into_owned();
        number(&status, MEMORY_LINES[0]).map(|_| (thread, status))
    };
    for (thread, status) in members.iter().filter_map(|process| entries(&process.join("task")).find_map(living)) {
        bytes += 1024 * MEMORY_LINES.iter().filter_map(|key| number(&status, key)).sum::<u64>();
        threads += number(&status, "Threads:").unwrap_or(1);
        // A file with no name is in no folder that could be measured, and may be all memory.
        let open = entries(&thread.join("fd")).filter_map(|file| file.metadata().ok());
        let open = open.filter(|file| file.is_file() && file.nlink() == 0);
        nameless.extend(open.map(|file| ((file.dev(), file.ino()), 512 * file.blocks())));
    }
    if members.len() > CROWD_PROCESSES || threads > CROWD_THREADS {
        let _ = setpriority_pgrp(Some(group), LOWEST_PRIORITY);
    }
    if bytes + nameless.values().sum::<u64>() > memory as u64 {
        return Err(Excess::Memory(memory));
    }
    if threads > THREADS as u64 { Err(Excess::Tasks) } else { Ok(()) }
}
