//! Takes in a run's games in their order, so that what it holds at any time is the first so many.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::log::RowFormat;
use super::tally::Tally;

/// Games that follow each other.
pub(super) struct Batch {
    pub tally: Tally,
    /// Their rows of the log.
    pub rows: Vec<u8>,
}

/// Where a run's games go as they finish. Any thread can close it, also while others play.
#[derive(Default)]
pub struct Ledger<'a> {
    pub(super) log: Option<RowFormat>,
    entries: Mutex<Entries<'a>>,
}

#[derive(Default)]
struct Entries<'a> {
    total: Option<Tally>,
    /// By their first number, the batches that have finished before their turn.
    early: BTreeMap<u64, Batch>,
    file: Option<&'a mut (dyn Write + Send)>,
    error: Option<io::Error>,
    is_closed: bool,
}

impl Batch {
    fn extend(&mut self, later: Self) {
        self.tally.merge(&later.tally);
        self.rows.extend(later.rows);
    }
}

impl<'a> Ledger<'a> {
    /// One that also writes a row for each game.
    pub fn logging(log: RowFormat, file: &'a mut (dyn Write + Send)) -> Self {
        Self { log: Some(log), entries: Mutex::new(Entries { file: Some(file), ..Entries::default() }) }
    }

    fn entries(&self) -> MutexGuard<'_, Entries<'a>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds the games from the number `first` on. Says whether more are wanted.
    pub(super) fn add(&self, first: u64, mut batch: Batch) -> bool {
        let Entries { total, early, file, error, is_closed } = &mut *self.entries();
        if *is_closed || batch.tally.games == 0 {
            return !*is_closed;
        }
        // Neighbours are joined, so that a slow game holds back only a few tallies.
        if let Some(later) = early.remove(&(first + batch.tally.games)) {
            batch.extend(later);
        }
        if first == total.as_ref().map_or(0, |total| total.games) {
            *error = file.as_mut().and_then(|file| file.write_all(&batch.rows).err());
            *is_closed = error.is_some();
            match total {
                Some(total) => total.merge(&batch.tally),
                None => *total = Some(batch.tally),
            }
        } else if let Some((start, earlier)) = early.range_mut(..first).next_back()
            && start + earlier.tally.games == first
        {
            earlier.extend(batch);
        } else {
            early.insert(first, batch);
        }
        !*is_closed
    }

    /// The games so far, if there are any, or the error that ended the log. It takes no more.
    pub fn close(&self) -> io::Result<Option<Tally>> {
        let mut entries = self.entries();
        entries.is_closed = true;
        entries.error.take().map_or_else(|| Ok(entries.total.take()), Err)
    }
}
