//! Ctrl-C, for commands that have something to finish first.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// Makes the first Ctrl-C set `interrupted`, and a second end the process. If the handlers cannot
/// be installed, the first ends it, as it would have.
pub fn catch_interrupt(interrupted: &Arc<AtomicBool>) {
    let _ = flag::register_conditional_default(SIGINT, Arc::clone(interrupted));
    let _ = flag::register(SIGINT, Arc::clone(interrupted));
}
