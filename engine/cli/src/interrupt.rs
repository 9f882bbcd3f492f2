//! The signals that end dicecup, and the work that they must wait for.
//!
//! The handler ends the process on the spot unless a save or other work is under way. Then it only
//! notes the signal, and the last of them to finish ends the process.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::low_level;

use dicecup_programs::process::kill_bots;
use dicecup_rules::text::guard_saves;

use super::{CliError, Outcome, output};

/// How long a signal may go unnoticed by [`with_last_act`].
const POLL: Duration = Duration::from_millis(25);
/// How long work has to stop by itself after Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(250);
/// As much as the main thread has, for threads that do such work as it does.
pub const STACK_BYTES: usize = 8 << 20;
const CLEAR_LINE: &[u8] = b"\r\x1b[2K";

/// The signal that is to end the process, once `INTERRUPTED` is set.
static SIGNAL: AtomicI32 = AtomicI32::new(0);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static SAVES: AtomicUsize = AtomicUsize::new(0);
static DEFERRING: AtomicUsize = AtomicUsize::new(0);
/// Whether [`catch_interrupt`] decides what Ctrl-C does.
static IS_CAUGHT: AtomicBool = AtomicBool::new(false);

/// From now on a signal waits for the saves that are under way, so that it leaves no temporary file.
pub fn protect_saves() {
    #[cfg(unix)]
    let others = [signal_hook::consts::SIGHUP, signal_hook::consts::SIGXFSZ];
    #[cfg(not(unix))]
    let others = [];
    for &signal in TERM_SIGNALS.iter().chain(&others).filter(|&&signal| !is_ignored(signal)) {
        // Without its handler a signal ends the process, as it would have.
        let _ = handle(signal);
    }
    guard_saves(|save| {
        let under_way = UnderWay::count_in(&SAVES);
        if INTERRUPTED.load(SeqCst) && DEFERRING.load(SeqCst) == 0 {
            // New saves could put the end off for ever.
            drop(under_way);
            loop {
                std::thread::park();
            }
        }
        save()
    });
}

/// Runs `work`, during which a signal only sets the flag that it is given. The work may then clean up
/// and save, and when it returns the signal ends the process.
pub fn deferring_signals<T>(work: impl FnOnce(&AtomicBool) -> T) -> io::Result<T> {
    let _under_way = UnderWay::count_in(&DEFERRING);
    // A shell starts a background job with these ignored, and a script may still stop it with one.
    TERM_SIGNALS.iter().filter(|&&signal| is_ignored(signal)).try_for_each(|&signal| handle(signal))?;
    Ok(work(&INTERRUPTED))
}

/// Runs `work`, which may block. A signal meanwhile has another thread run `last_act` and then end the
/// process. What the act returns is never dropped, so a lock that it took keeps the work from going on.
pub fn with_last_act<T, Kept>(last_act: impl FnOnce() -> Kept + Send, work: impl FnOnce() -> T) -> T {
    let (running, ended) = mpsc::channel::<()>();
    let under_way = UnderWay::count_in(&DEFERRING);
    let watch = move || {
        while !INTERRUPTED.load(SeqCst) {
            if ended.recv_timeout(POLL) == Err(RecvTimeoutError::Disconnected) {
                return;
            }
        }
        std::mem::forget(last_act());
        drop(under_way);
    };
    std::thread::scope(|scope| {
        // Without the thread a signal ends the process, as it would have.
        let _ = std::thread::Builder::new().spawn_scoped(scope, watch);
        let _running = running;
        work()
    })
}

/// Makes the first Ctrl-C set `interrupted`, and a second end the process. If the handler cannot
/// be installed, the first ends it, as it would have.
pub fn catch_interrupt(interrupted: &Arc<AtomicBool>) {
    let interrupted = Arc::clone(interrupted);
    let action = move || {
        if interrupted.swap(true, SeqCst) {
            end_soon(SIGINT);
        }
    };
    // SAFETY: the action uses only atomics, `kill` and `emulate_default_handler`, which are safe in a handler.
    if unsafe { low_level::register(SIGINT, action) }.is_ok() {
        IS_CAUGHT.store(true, SeqCst);
    }
}

/// Runs `work` and then `report`. Ctrl-C sets `stop`. If the work does not heed that at once, as a solve or a bot
/// that is thinking cannot, another thread reports what there is and ends the process.
pub fn reporting_on_interrupt(
    stop: &Arc<AtomicBool>,
    work: impl FnOnce() -> Result<(), CliError>,
    report: impl Fn() -> Result<Outcome, CliError> + Sync,
) -> Result<Outcome, CliError> {
    catch_interrupt(stop);
    let report_and_exit = || {
        // While this is held, no bar or script writes over the report.
        let mut stderr = io::stderr().lock();
        if stderr.is_terminal() {
            let _ = stderr.write_all(CLEAR_LINE);
        }
        let outcome = report().inspect_err(|error| output::error(error));
        kill_bots();
        std::process::exit(outcome.map_or(Outcome::BadInput, |_| Outcome::Interrupted) as i32);
    };
    unless_unheeded(stop, report_and_exit, work)?;
    // From here on, any Ctrl-C counts as a second one.
    let was_interrupted = stop.swap(true, SeqCst);
    report().map(|outcome| if was_interrupted { Outcome::Interrupted } else { outcome })
}

/// Runs `work`, which does not look at the flag of [`catch_interrupt`]. Ctrl-C ends the process if it takes long.
pub fn ending_on_interrupt<T>(interrupted: &AtomicBool, work: impl FnOnce() -> T) -> T {
    unless_unheeded(interrupted, || end_soon(SIGINT), work)
}

/// Runs `work`. If it goes on for a while after `stop` is set, another thread runs `instead`, which the work's
/// return then waits for.
fn unless_unheeded<T>(stop: &AtomicBool, instead: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    let (running, ended) = mpsc::channel::<()>();
    let watch = move || {
        let goes_on_for = |time: Duration| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        while goes_on_for(POLL) && !stop.load(SeqCst) {}
        if goes_on_for(PATIENCE) {
            instead();
        }
    };
    std::thread::scope(|scope| {
        // Without the thread, a second Ctrl-C ends the process.
        let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, watch);
        let _running = running;
        work()
    })
}

fn handle(signal: i32) -> io::Result<()> {
    let action = move || {
        if signal != SIGINT || !IS_CAUGHT.load(SeqCst) {
            end_soon(signal);
        }
    };
    // SAFETY: the action uses only atomics, `kill` and `emulate_default_handler`, which are safe in a handler.
    unsafe { low_level::register(signal, action) }.map(drop)
}

fn end_soon(signal: i32) {
    SIGNAL.store(signal, SeqCst);
    INTERRUPTED.store(true, SeqCst);
    end_if_due();
}

/// The one place where a signal ends the process. It may run inside a handler.
fn end_if_due() {
    if !INTERRUPTED.load(SeqCst) {
        return;
    }
    // At once, since the work that is waited for may itself be waiting for one.
    kill_bots();
    if SAVES.load(SeqCst) == 0 && DEFERRING.load(SeqCst) == 0 {
        let _ = low_level::emulate_default_handler(SIGNAL.load(SeqCst));
    }
}

/// Something that a signal waits for, until this is dropped.
struct UnderWay(&'static AtomicUsize);

impl UnderWay {
    fn count_in(count: &'static AtomicUsize) -> Self {
        count.fetch_add(1, SeqCst);
        Self(count)
    }
}

impl Drop for UnderWay {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
        end_if_due();
    }
}

/// Whether dicecup was told to ignore a signal, as `nohup` tells it to ignore a hang-up.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: i32) -> bool {
    false
}
