//! Tells whoever watches the process's memory that the solver is taking some.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

static SOLVES: AtomicUsize = AtomicUsize::new(0);

/// Whether any thread is solving.
pub fn is_solving() -> bool {
    SOLVES.load(Relaxed) > 0
}

/// Lives as long as one solve.
pub(super) struct Busy(());

impl Busy {
    pub(super) fn begin() -> Self {
        SOLVES.fetch_add(1, Relaxed);
        Self(())
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        SOLVES.fetch_sub(1, Relaxed);
    }
}
