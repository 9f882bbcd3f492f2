//! A count that rises while scripts exist. Looking at it is far cheaper than reading a clock.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use dicecup_rules::limits::MIB;

const PERIOD: Duration = Duration::from_millis(10);
const STACK_BYTES: usize = MIB / 4;

/// A cache line of its own, since every thread reads it at every operation.
#[repr(align(128))]
struct Ticks(AtomicU32);

static TICKS: Ticks = Ticks(AtomicU32::new(0));

/// What every [`Ticker`] is a copy of, while the thread runs.
static RUNNING: Mutex<Option<Ticker>> = Mutex::new(None);

#[inline]
pub fn ticks() -> u32 {
    TICKS.0.load(Relaxed)
}

/// Keeps the count rising. The thread behind it ends with the last of these.
#[derive(Clone)]
pub struct Ticker(Arc<()>);

impl Ticker {
    pub fn start() -> io::Result<Self> {
        let mut running = running();
        if running.is_none() {
            thread::Builder::new().name("dicecup ticker".to_owned()).stack_size(STACK_BYTES).spawn(tick)?;
            // Time has passed uncounted.
            TICKS.0.fetch_add(1, Relaxed);
        }
        Ok(running.get_or_insert_with(|| Self(Arc::default())).clone())
    }
}

fn running() -> MutexGuard<'static, Option<Ticker>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn tick() {
    while running().take_if(|ticker| Arc::strong_count(&ticker.0) == 1).is_none() {
        thread::sleep(PERIOD);
        TICKS.0.fetch_add(1, Relaxed);
    }
}
