//! The bots' programs that are running, in a list that a signal's handler can walk.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

const FREE: u32 = 0;

/// Slots are used again but never removed, so reading them takes no lock.
struct Slot {
    group: AtomicU32,
    next: OnceLock<Box<Slot>>,
}

static FIRST: Slot = Slot::free();

impl Slot {
    const fn free() -> Self {
        Self { group: AtomicU32::new(FREE), next: OnceLock::new() }
    }
}

/// A process group's place in the list. Drop it before the group is reaped, when another may take its number.
pub struct Listing(&'static Slot);

impl Listing {
    pub fn of(group: u32) -> Self {
        let mut slot = &FIRST;
        while slot.group.compare_exchange(FREE, group, SeqCst, SeqCst).is_err() {
            slot = slot.next.get_or_init(|| Box::new(Slot::free()));
        }
        Self(slot)
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.0.group.store(FREE, SeqCst);
    }
}

/// Kills every bot's program with all that it started, since dicecup is about to end without them. It is safe in a
/// signal's handler.
pub fn kill_bots() {
    let slots = std::iter::successors(Some(&FIRST), |slot| slot.next.get().map(|next| &**next));
    slots.map(|slot| slot.group.load(SeqCst)).filter(|&group| group != FREE).for_each(kill);
}

#[cfg(unix)]
fn kill(group: u32) {
    use rustix::process::{Pid, Signal, kill_process, kill_process_group};
    if let Some(leader) = Pid::from_raw(group as i32) {
        // Both fail only where nothing is left to kill. The program may have left its group.
        let _ = kill_process_group(leader, Signal::KILL);
        let _ = kill_process(leader, Signal::KILL);
    }
}

/// Elsewhere a program shares the console, and gets its Ctrl-C.
#[cfg(not(unix))]
fn kill(_group: u32) {}
