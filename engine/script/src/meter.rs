//! The processor time and the memory of the script that this thread is running.
//!
//! The thread's clock is read only after a tick, and the time since the last reading goes to whichever script is
//! running then. Memory is counted only where the program has installed the counting allocator.

use std::cell::{Cell, RefCell};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::memory_cap::{heavy_bytes, script_bytes};
use super::ticker::ticks;

/// Held by the one heavy script that may run.
static HEAVY: Mutex<()> = Mutex::new(());

/// What one script has taken.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub time: Duration,
    pub bytes: isize,
}

struct Meter {
    bytes: Cell<isize>,
    /// The bytes past which the sandbox must look.
    alarm: Cell<isize>,
    has_turn: Cell<bool>,
    time: Cell<Duration>,
    /// The tick and the thread's clock at the last reading.
    tick: Cell<u32>,
    clock: Cell<Duration>,
}

thread_local! {
    /// It has no destructor, so the allocator can use it at any moment.
    static METER: Meter = const {
        Meter {
            bytes: Cell::new(0),
            alarm: Cell::new(0),
            has_turn: Cell::new(false),
            time: Cell::new(Duration::ZERO),
            tick: Cell::new(0),
            clock: Cell::new(Duration::ZERO),
        }
    };
    static TURN: RefCell<Option<MutexGuard<'static, ()>>> = const { RefCell::new(None) };
}

/// Counts memory that this thread has taken, or freed.
#[inline]
pub fn count_bytes(bytes: isize) {
    METER.with(|meter| meter.bytes.set(meter.bytes.get().wrapping_add(bytes)));
}

/// Runs `work`, and charges no script with the memory that it keeps.
#[inline]
pub fn uncharged<T>(work: impl FnOnce() -> T) -> T {
    let bytes = METER.with(|meter| meter.bytes.get());
    let result = work();
    METER.with(|meter| meter.bytes.set(bytes));
    result
}

/// Whether a limit may have been passed since the last [`read`].
#[inline]
pub fn is_due() -> bool {
    METER.with(|meter| meter.bytes.get() > meter.alarm.get() || meter.tick.get() != ticks())
}

#[inline]
pub fn read() -> Usage {
    METER.with(|meter| {
        if meter.tick.get() != ticks() {
            read_clock(meter);
        }
        Usage { time: meter.time.get(), bytes: meter.bytes.get() }
    })
}

/// The thread's processor time at the last [`read`].
#[inline]
pub fn clock() -> Duration {
    METER.with(|meter| meter.clock.get())
}

/// Goes on with another script's usage, and returns that of the one before.
#[inline]
pub fn switch_to(usage: Usage) -> Usage {
    let before = read();
    METER.with(|meter| {
        meter.time.set(usage.time);
        // Freeing what others took earns no credit.
        meter.bytes.set(usage.bytes.max(0));
    });
    before
}

/// If the script is heavy, waits until no other thread runs one that is. Sets the next alarm.
pub fn wait_if_heavy() {
    METER.with(|meter| {
        if meter.bytes.get() > heavy_bytes() as isize && !meter.has_turn.replace(true) {
            TURN.set(Some(HEAVY.lock().unwrap_or_else(PoisonError::into_inner)));
        }
        meter.alarm.set(if meter.has_turn.get() { script_bytes() } else { heavy_bytes() } as isize);
    });
}

/// Lets the next heavy script go on.
#[inline]
pub fn end_turn() {
    METER.with(|meter| {
        if meter.has_turn.take() {
            meter.alarm.set(0);
            TURN.take();
        }
    });
}

#[cold]
fn read_clock(meter: &Meter) {
    meter.tick.set(ticks());
    let now = thread_clock();
    meter.time.set(meter.time.get() + now.saturating_sub(meter.clock.replace(now)));
}

#[cfg(unix)]
fn thread_clock() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// Time on the wall has to do.
#[cfg(not(unix))]
fn thread_clock() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}
