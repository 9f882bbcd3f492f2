//! Keeps what a host has made of the strings that compiled code hands it again and again.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Heap, Outcome, Stop, Value};

const ENTRIES: usize = 1024;
/// A longer string that is no constant seldom comes twice.
const LONGEST_TEXT: usize = 200;

struct Entry<T> {
    /// Where a constant is. Any other string is told by its text.
    place: Option<u64>,
    text: Box<str>,
    made: T,
}

/// A table of fixed size, in which a string takes the place of an earlier one with the same hash.
pub struct Memo<T>(Vec<Option<Entry<T>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Memo<T> {
    /// What `make` gives for a value, which must be a string.
    #[inline]
    pub fn get(&mut self, heap: &Heap, value: Value, make: impl FnOnce(&str) -> Outcome<T>) -> Outcome<T> {
        let (text, place) = (heap.text(value).ok_or(Stop::Unusual)?, heap.place_of_constant(value));
        let hash = place.map_or_else(|| FxBuildHasher.hash_one(text.as_bytes()), |place| place >> 32);
        let index = hash as usize % ENTRIES;
        match self.0.get(index) {
            Some(Some(entry)) if entry.place == place && (place.is_some() || *entry.text == *text) => {
                Ok(entry.made.clone())
            }
            _ => make(text).inspect(|made| self.keep(index, place, text, made)),
        }
    }

    #[inline(never)]
    fn keep(&mut self, index: usize, place: Option<u64>, text: &str, made: &T) {
        if place.is_some() || text.len() <= LONGEST_TEXT {
            self.0.resize_with(ENTRIES, || None);
            self.0[index] =
                Some(Entry { place, text: if place.is_some() { "" } else { text }.into(), made: made.clone() });
        }
    }
}
