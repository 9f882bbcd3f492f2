//! The large stack that scripts run on. Rhai evaluates and drops nested values recursively.

use std::cell::Cell;
use std::sync::LazyLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::limits::MIB;

/// A value that is too deep to drop on this takes so much heap that the watchdog acts first.
const LARGE_BYTES: usize = 192 * MIB;

/// Enough for the limits on calls and nesting, but not for a chain of a million closures.
const MODEST_BYTES: usize = 24 * MIB;

/// Address space left for the heap, so that the watchdog's limit is met before the system's.
const HEAP_BYTES: usize = 320 * MIB;

/// How many large stacks the process has address space for.
static ROOM: LazyLock<usize> = LazyLock::new(|| {
    let taken = || memory_stats::memory_stats().map_or(0, |memory| memory.virtual_mem);
    address_space().map_or(usize::MAX, |limit| limit.saturating_sub(taken() + HEAP_BYTES) / LARGE_BYTES)
});

static IN_USE: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static IS_GROWN: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` on a stack that is large enough for scripts. Every call into a script does this by
/// itself, at the price of mapping memory; around many calls, it makes theirs free.
#[inline]
pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    if IS_GROWN.get() {
        return work();
    }
    let lease = Lease::take();
    stacker::grow(if lease.is_large { LARGE_BYTES } else { MODEST_BYTES }, work)
}

/// One thread's use of a stack.
struct Lease {
    is_large: bool,
}

impl Lease {
    fn take() -> Self {
        IS_GROWN.set(true);
        Self { is_large: IN_USE.fetch_update(Relaxed, Relaxed, |count| (count < *ROOM).then_some(count + 1)).is_ok() }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        IS_GROWN.set(false);
        IN_USE.fetch_sub(self.is_large.into(), Relaxed);
    }
}

#[cfg(unix)]
fn address_space() -> Option<usize> {
    rustix::process::getrlimit(rustix::process::Resource::As).current?.try_into().ok()
}

#[cfg(not(unix))]
fn address_space() -> Option<usize> {
    None
}
