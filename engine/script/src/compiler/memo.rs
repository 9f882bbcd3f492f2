//! Keeps what a host has made of the strings that compiled code hands it again and again.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::heap::are_same_bytes;
use super::{Heap, Outcome, Stop, Value};

const ENTRIES: usize = 1024;
/// Longer strings that are no constants seldom come twice, and so share one entry.
const LONGEST_TEXT: usize = 200;

struct Entry<T> {
    /// Where a constant is. Any other string is told by its text.
    place: Option<u64>,
    text: Box<[u8]>,
    made: T,
}

/// A table of fixed size, in which a string takes the place of an earlier one with the same hash.
pub struct Memo<T>(Vec<Option<Entry<T>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Memo<T> {
    /// What `make` gives for a value, which must be a string.
    #[inline]
    pub fn get(&mut self, heap: &Heap, value: Value, make: impl FnOnce(&str) -> Outcome<T>) -> Outcome<&T> {
        let (text, place) = (heap.bytes(value).ok_or(Stop::Unusual)?, heap.place_of_constant(value));
        let hash = place.map_or_else(|| FxBuildHasher.hash_one(text), |place| place >> 32);
        let index = if place.is_some() || text.len() <= LONGEST_TEXT { hash as usize % ENTRIES } else { 0 };
        let is_it = |entry: &Entry<T>| {
            entry.place == place && (place.is_some() || (entry.text.len() == text.len() && are_same_bytes(&entry.text, text)))
        };
        if !self.0.get(index).and_then(Option::as_ref).is_some_and(is_it) {
            self.keep(index, place, heap.text(value).unwrap_or_default(), make)?;
        }
        self.0[index].as_ref().map(|entry| &entry.made).ok_or(Stop::Unusual)
    }

    #[inline(never)]
    fn keep(&mut self, index: usize, place: Option<u64>, text: &str, make: impl FnOnce(&str) -> Outcome<T>) -> Outcome<()> {
        let (made, text) = (make(text)?, if place.is_some() { "" } else { text });
        self.0.resize_with(ENTRIES, || None);
        self.0[index] = Some(Entry { place, text: text.as_bytes().into(), made });
        Ok(())
    }
}
