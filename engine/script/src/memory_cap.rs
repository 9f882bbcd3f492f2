//! How the memory that `ulimit -v` or `ulimit -d` allows is shared out.

use std::sync::LazyLock;

use dicecup_rules::limits::MIB;

/// The memory of one load, or of one bot in one game.
const SCRIPT_BYTES: usize = 256 * MIB;

/// Scripts that hold more than this run one at a time, so that many runaways need little more memory than one.
const HEAVY_BYTES: usize = 16 * MIB;

static CAP: LazyLock<Option<usize>> = LazyLock::new(read_cap);

/// The memory that one script may hold. One operation can double it, so a low cap lowers it.
pub fn script_bytes() -> usize {
    CAP.map_or(SCRIPT_BYTES, |cap| SCRIPT_BYTES.min(cap / 4 / MIB * MIB))
}

/// What a script may hold before it waits for its turn. Every thread may be waiting with this much.
pub fn heavy_bytes() -> usize {
    CAP.map_or(HEAVY_BYTES, |cap| HEAVY_BYTES.min(cap / 512))
}

/// What all large stacks may take together, if there is a cap.
pub fn stack_bytes() -> Option<usize> {
    CAP.map(|cap| cap / 4)
}

/// Keeps glibc from spending the cap on a heap for each thread. A program calls it before it starts threads.
pub fn limit_heaps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(cap) = *CAP {
        // A heap keeps the addresses that a runaway has used, and no other heap can have them.
        let heaps = (cap / (4 * SCRIPT_BYTES)).clamp(1, 1024);
        // SAFETY: it only sets a number, under the allocator's own lock.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, heaps as i32) };
    }
}

/// Gives the system what a runaway has freed, which glibc would keep for that thread.
pub fn trim_heaps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches only free memory, under the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}

#[cfg(unix)]
fn read_cap() -> Option<usize> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current?.try_into().ok()).min()
}

#[cfg(not(unix))]
fn read_cap() -> Option<usize> {
    None
}
