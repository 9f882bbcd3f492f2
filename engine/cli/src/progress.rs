//! A progress bar for work that other threads do.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// A quicker run shows no bar.
const DELAY: Duration = Duration::from_millis(200);

/// Runs `work`, and meanwhile shows how many of `total` things are `finished`, if stderr is a terminal.
pub fn with_progress<T>(total: u64, things: &str, finished: impl Fn() -> u64 + Send, work: impl FnOnce() -> T) -> T {
    let bar = ProgressBar::new(total);
    if bar.is_hidden() {
        return work();
    }
    let style =
        ProgressStyle::with_template(&format!("{{wide_bar}} {{human_pos}} of {{human_len}} {things}, {{eta}} left"));
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                // Until then, `optimal` may be showing the bar of its solve.
                if let finished @ 1.. = finished() {
                    bar.set_position(finished);
                }
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work()
    })
}
