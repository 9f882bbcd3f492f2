//! What the program around a script decides: its budget, and where it prints and warns.

use std::collections::HashSet;
use std::fmt::Debug;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use dicecup_rules::limits::MIB;
use dicecup_rules::text::{printable_lines, size};

use super::compiler::Fallbacks;
use super::coverage::Coverage;
use super::data_files::DataFiles;
use super::{Allowance, Fault, Vocabulary};

/// Operations in one load, or for one bot in one game.
pub const DEFAULT_MAX_OPERATIONS: u64 = 50_000_000;

/// Processor time for each [`DEFAULT_MAX_OPERATIONS`] allowed.
const SECONDS: u64 = if cfg!(debug_assertions) { 60 } else { 5 };

/// Bytes that the scripts of one run may print.
const PRINT_BYTES: usize = MIB;

/// The program that runs scripts.
pub trait Host: Debug + Send + Sync {
    /// Shows a line from `print` or `debug`. It is safe for a terminal.
    fn print(&self, line: &str);

    /// Shows a mistake that does not stop a script. It is safe for a terminal, and comes once.
    fn warn(&self, warning: &str);

    /// Learns that a script is about to run.
    fn prepare(&self) {}
}

/// How scripts run. Clones share one allowance for printing, and give each warning once.
#[derive(Debug, Clone)]
pub struct Options {
    /// Operations in one load, for one bot in one game, or in one step.
    pub max_operations: u64,
    /// The memory in which all bots remember their answers. Each own game has as much for its steps.
    pub cache: Arc<Allowance>,
    /// Whether steps and bots are compiled. If not, Rhai runs them alone.
    pub compiles: bool,
    /// Where to note the lines that Rhai has to run all the same, if anybody asks.
    pub fallbacks: Option<Arc<Fallbacks>>,
    /// Where to count what runs, if anybody asks. Nothing is then remembered in play.
    pub coverage: Option<Arc<Coverage>>,
    pub(super) data_files: Arc<DataFiles>,
    pub(super) max_time: Duration,
    pub(super) host: Option<Arc<dyn Host>>,
    /// The words of every family of games.
    pub vocabularies: Arc<[&'static Vocabulary]>,
    printed: Arc<AtomicUsize>,
    warned: Arc<Mutex<HashSet<String>>>,
}

/// The default budget, with nothing printed.
impl Default for Options {
    fn default() -> Self {
        Self {
            max_operations: DEFAULT_MAX_OPERATIONS,
            max_time: time_for(DEFAULT_MAX_OPERATIONS),
            cache: Allowance::new(128 * MIB),
            compiles: true,
            fallbacks: None,
            coverage: None,
            data_files: Arc::default(),
            host: None,
            vocabularies: Arc::default(),
            printed: Arc::default(),
            warned: Arc::default(),
        }
    }
}

impl Options {
    /// Options for one run of a program.
    pub fn new(max_operations: u64, host: Arc<dyn Host>) -> Self {
        Self { max_operations, max_time: time_for(max_operations), host: Some(host), ..Self::default() }
    }

    /// The same for scripts whose prints and warnings nobody wants.
    pub fn silenced(self) -> Self {
        Self { host: None, ..self }
    }

    /// A limit on time that a test can afford to pass.
    pub fn with_max_time(self, max_time: Duration) -> Self {
        Self { max_time, ..self }
    }

    pub(super) fn warn(&self, warning: &Fault) {
        let Some(host) = &self.host else { return };
        let text = warning.to_string();
        if self.warned.lock().unwrap_or_else(PoisonError::into_inner).insert(text.clone()) {
            host.warn(&text);
        }
    }

    pub(super) fn print(&self, text: &str) {
        let Some(host) = &self.host else { return };
        // Read first, so that threads past the limit do not fight over the counter.
        if self.printed.load(Relaxed) > PRINT_BYTES {
            return;
        }
        let line = printable_lines(text);
        let before = self.printed.fetch_add(line.len() + 1, Relaxed);
        if before + line.len() < PRINT_BYTES {
            host.print(&line);
        } else if before <= PRINT_BYTES {
            host.print(&format!("note: scripts have printed the limit of {}; the rest is dropped", size(PRINT_BYTES)));
        }
    }
}

fn time_for(max_operations: u64) -> Duration {
    Duration::from_secs(SECONDS * max_operations.div_ceil(DEFAULT_MAX_OPERATIONS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_larger_budget_allows_more_time() {
        let seconds = [1, DEFAULT_MAX_OPERATIONS, 150_000_000].map(|operations| time_for(operations).as_secs());
        assert_eq!(seconds, [SECONDS, SECONDS, 3 * SECONDS]);
    }
}
