//! What all calls of the library share.

use std::sync::LazyLock;

use dicecup_games::catalog::{Catalog, SharedCatalog};
use dicecup_rules::solve::{Effort, Solver};

pub static CATALOG: LazyLock<SharedCatalog> = LazyLock::new(SharedCatalog::default);

/// Lends this thread's catalog. A [`super::Game`] may cross threads and its script's engine may not, so without this
/// every call would load the script again.
pub fn with_catalog<T>(work: impl FnOnce(&Catalog) -> T) -> T {
    thread_local!(static FOR_THREAD: Catalog = CATALOG.for_thread());
    FOR_THREAD.with(work)
}

pub fn with_solver<T>(work: impl FnOnce(Solver) -> T) -> T {
    work(Solver { solutions: &CATALOG.experts().solutions, effort: &Effort::default() })
}
