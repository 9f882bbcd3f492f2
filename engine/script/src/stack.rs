//! The large stack that scripts run on. Rhai evaluates, copies and drops nested values recursively.

use std::cell::Cell;
use std::hint::black_box;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use dicecup_rules::limits::MIB;

use super::memory_cap;

/// Far more than the limits on calls, nesting and values need. Only what is used takes memory.
const LARGE_BYTES: usize = 192 * MIB;

/// The smallest that is worth having beside the thread's own.
const SMALL_BYTES: usize = 8 * MIB;

/// Kept free for what one operation does to the deepest value.
const RESERVE_BYTES: usize = 6 * MIB;

/// What a new stack must leave for the heap under a cap.
const HEAP_BYTES: usize = 32 * MIB;

/// Bytes in all stacks, under a cap.
static TAKEN: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// The address below which a script must stop; 0 outside [`with_large_stack`].
    static FLOOR: Cell<usize> = const { Cell::new(0) };
}

/// Runs `work` on a stack that is large enough for scripts. Every call into a script does this by
/// itself, at the price of mapping memory; around many calls, it makes theirs free.
#[inline]
pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    if FLOOR.get() != 0 {
        return work();
    }
    let lease = Lease::take();
    let work = || {
        let left = stacker::remaining_stack().unwrap_or(usize::MAX);
        FLOOR.set(here().saturating_sub(left - RESERVE_BYTES.min(left / 4 * 3)).max(1));
        work()
    };
    match lease.stack_bytes() {
        Some(bytes) => stacker::grow(bytes, work),
        None => work(),
    }
}

/// Whether a script has used up its stack.
#[inline]
pub fn is_low() -> bool {
    here() < FLOOR.get()
}

#[inline]
fn here() -> usize {
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    marker.as_ptr().addr()
}

/// One thread's share of [`TAKEN`]; `None` where there is no cap.
struct Lease(Option<usize>);

impl Lease {
    /// The shares shrink as threads come, since nobody knows how many will.
    fn take() -> Self {
        Self(memory_cap::stack_bytes().map(|all| {
            let share = |taken: usize| ((all - taken) / 11).clamp(SMALL_BYTES, LARGE_BYTES);
            let add = |taken| Some(taken + share(taken)).filter(|&sum| sum <= all);
            TAKEN.fetch_update(Relaxed, Relaxed, add).map_or(0, share)
        }))
    }

    /// `None` if the thread's own stack has to do, for `stacker` panics where there is no room.
    fn stack_bytes(&self) -> Option<usize> {
        let has_room = |bytes| black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes + HEAP_BYTES).is_ok();
        self.0.map_or(Some(LARGE_BYTES), |bytes| (bytes > 0 && has_room(bytes)).then_some(bytes))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        FLOOR.set(0);
        TAKEN.fetch_sub(self.0.unwrap_or(0), Relaxed);
    }
}
