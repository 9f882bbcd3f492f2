//! What the program around a solver does for it.

use std::fmt::Debug;

/// Keeps long solutions from one run to the next, and shows a solve's progress.
pub trait SolutionCache: Debug + Send + Sync {
    /// What was saved under a key, if that is still there and whole.
    fn load(&self, key: &str) -> Option<Vec<u8>>;

    /// Saves a solution, or says why it cannot.
    fn save(&self, key: &str, bytes: &[u8]);

    /// A solve begins. The result is told what part is done, and is dropped at the end.
    fn watch(&self) -> Box<dyn Fn(f64) + Sync>;
}
