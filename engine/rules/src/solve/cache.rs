//! What the program around a solver does for it.

use std::fmt::Debug;

/// Work that may keep a user waiting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// Computing best play.
    Solving,
    /// Learning a game by playing it.
    Training,
}

/// Keeps long solutions and trained bots from one run to the next, and shows the progress of both.
pub trait SolutionCache: Debug + Send + Sync {
    /// What was saved under a key, if that is still there and whole.
    fn load(&self, key: &str) -> Option<Vec<u8>>;

    /// Saves a solution, or says why it cannot.
    fn save(&self, key: &str, bytes: &[u8]);

    /// A task begins. The result is told what part is done, and is dropped at the end.
    fn watch(&self, task: Task) -> Box<dyn Fn(f64) + Sync>;
}
