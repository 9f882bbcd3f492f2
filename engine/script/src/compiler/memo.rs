//! Keeps what a host has made of the strings that compiled code hands it again and again.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Heap, Outcome, Stop, Value};

/// Past this, the strings that are no constants are forgotten. Each counts its bytes and those of its entry.
const MOST_BYTES: usize = 1 << 18;
const ENTRY_BYTES: usize = 100;

/// What has been made of each string.
pub struct Memo<T> {
    /// By their places.
    constants: FxHashMap<u64, T>,
    /// Places in `made`.
    others: FxHashMap<Box<[u8]>, usize>,
    made: Vec<T>,
    bytes: usize,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { constants: FxHashMap::default(), others: FxHashMap::default(), made: Vec::new(), bytes: 0 }
    }
}

impl<T> Memo<T> {
    /// What `make` gives for a value, which must be a string.
    #[inline]
    pub fn get(&mut self, heap: &Heap, value: Value, make: impl FnOnce(&str) -> Outcome<T>) -> Outcome<&T> {
        let (text, make) = (heap.bytes(value).ok_or(Stop::Unusual)?, || make(heap.text(value).unwrap_or_default()));
        if heap.is_unique(value) {
            return Ok(match self.constants.entry(value.bits()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(make()?),
            });
        }
        let place = match self.others.get(text) {
            Some(&place) => place,
            None => self.keep(text, make()?),
        };
        Ok(&self.made[place])
    }

    #[inline(never)]
    fn keep(&mut self, text: &[u8], made: T) -> usize {
        if self.bytes > MOST_BYTES {
            (self.others, self.made, self.bytes) = Default::default();
        }
        self.bytes += ENTRY_BYTES + text.len();
        self.others.insert(text.into(), self.made.len());
        self.made.push(made);
        self.made.len() - 1
    }
}
