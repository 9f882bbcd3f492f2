//! Where the parts of texts, arrays and maps are kept during one call.
//!
//! Parts never change once two values may share them, so a copy of an array is a copy of two words. Everything is
//! dropped at once when the next call begins.

use std::ops::Range;

use dicecup_rules::limits::MAX_ITEMS;

use super::value::{Value, kind};
use super::words::Words;
use super::{Outcome, Stop};

/// What one call may take besides the constants: 8 MiB of cells and 2 MiB of text.
const MOST_CELLS: usize = 1 << 19;
const MOST_BYTES: usize = 1 << 21;

/// How much of the heap is in use.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Level {
    cells: usize,
    bytes: usize,
}

/// The parts of values.
pub struct Heap {
    pub(super) cells: Vec<Value>,
    pub(super) bytes: String,
    pub(super) words: Words,
    /// The items of arrays whose items are still being made.
    pub(super) pending: Vec<Value>,
    /// The end of the constants. No two of their texts are alike.
    constants: Level,
    /// The end of what the host may be holding.
    pinned: Level,
    most: Level,
    most_weight: usize,
    /// Operations that functions have charged, and that the machine has yet to count.
    pub operations: u64,
    /// Whether `+` has joined a text to something else in this call.
    pub has_joined: bool,
}

impl Heap {
    /// A heap for constants, which may be of any size, until [`Self::end_constants`].
    pub(super) fn new() -> Self {
        let (constants, pinned) = Default::default();
        Self {
            // The first cell is never spare, so an empty array may point at it.
            cells: vec![Value::UNIT],
            bytes: String::new(),
            words: Words::default(),
            pending: Vec::new(),
            constants,
            pinned,
            most: Level { cells: usize::MAX, bytes: usize::MAX },
            most_weight: usize::MAX,
            operations: 0,
            has_joined: false,
        }
    }

    pub(super) fn end_constants(&mut self) {
        (self.constants, self.most_weight) = (self.level(), MAX_ITEMS);
        self.most = Level { cells: self.cells.len() + MOST_CELLS, bytes: self.bytes.len() + MOST_BYTES };
    }

    /// Drops all but the constants.
    #[inline]
    pub(super) fn clear(&mut self) {
        (self.pinned, self.operations, self.has_joined) = (self.constants, 0, false);
        self.release(self.constants);
        self.pending.clear();
    }

    #[inline]
    pub(super) fn level(&self) -> Level {
        Level { cells: self.cells.len(), bytes: self.bytes.len() }
    }

    /// Keeps all that there is until the next call.
    #[inline]
    pub fn pin(&mut self) {
        self.pinned = self.level();
    }

    /// Whether a value lasts until the next call.
    #[inline]
    pub(super) fn is_pinned(&self, value: Value) -> bool {
        let end = if value.kind() == kind::TEXT { self.pinned.bytes } else { self.pinned.cells };
        !value.has_parts() || value.span().end <= end
    }

    /// Drops what has been added since a level, unless it is pinned.
    #[inline]
    pub(super) fn release(&mut self, level: Level) {
        self.cells.truncate(level.cells.max(self.pinned.cells));
        self.bytes.truncate(level.bytes.max(self.pinned.bytes));
    }

    /// The cells of an array or a map.
    #[inline]
    pub(super) fn cells(&self, value: Value) -> &[Value] {
        &self.cells[value.span()]
    }

    /// The items of an array.
    #[inline]
    pub fn items(&self, value: Value) -> Option<&[Value]> {
        (value.kind() == kind::ARRAY).then(|| self.cells(value))
    }

    /// The keys and values of a map, in the order of the keys.
    #[inline]
    pub fn entries(&self, value: Value) -> Option<&[[Value; 2]]> {
        (value.kind() == kind::MAP).then(|| self.cells(value).as_chunks().0)
    }

    /// The text of a string.
    #[inline]
    pub fn text(&self, value: Value) -> Option<&str> {
        (value.kind() == kind::TEXT).then(|| &self.bytes[value.span()])
    }

    /// The same as bytes, which are quicker to get.
    #[inline]
    pub fn bytes(&self, value: Value) -> Option<&[u8]> {
        (value.kind() == kind::TEXT).then(|| &self.bytes.as_bytes()[value.span()])
    }

    /// Whether a value is a number or a constant string, which equals another such only if all their bits do.
    #[inline]
    pub(super) fn is_unique(&self, value: Value) -> bool {
        value.as_number().is_some() || (value.kind() == kind::TEXT && value.span().start < self.constants.bytes)
    }

    /// Whether two strings are alike.
    #[inline]
    pub(super) fn same_text(&self, a: Value, b: Value) -> bool {
        let bytes = self.bytes.as_bytes();
        a.length() == b.length()
            && (a.bits() == b.bits()
                || a.length() == 0
                || (a.span().end.max(b.span().end) > self.constants.bytes
                    && are_same_bytes(&bytes[a.span()], &bytes[b.span()])))
    }

    /// A string.
    #[inline]
    pub fn new_text(&mut self, text: &str) -> Outcome {
        let start = self.bytes.len();
        self.bytes.push_str(text);
        self.text_from(start)
    }

    /// The string of the bytes from `start` on.
    #[inline]
    pub(super) fn text_from(&self, start: usize) -> Outcome {
        let length = self.bytes.len() - start;
        self.checked(Value::spanning(kind::TEXT, start, length, length as u64))
    }

    /// An array.
    #[inline]
    pub fn new_array(&mut self, items: impl IntoIterator<Item = Value>) -> Outcome {
        let start = self.cells.len();
        self.cells.extend(items);
        self.cells_from(kind::ARRAY, start)
    }

    /// The same from a slice.
    #[inline(never)]
    pub(super) fn copy_array(&mut self, items: &[Value]) -> Outcome {
        let (start, mut mass) = (self.cells.len(), items.len() as u64);
        for &item in items {
            self.cells.push(item);
            mass += item.mass_as_item();
        }
        self.checked(Value::spanning(kind::ARRAY, start, items.len(), mass))
    }

    /// The array or map of the cells from `start` on.
    #[inline]
    pub(super) fn cells_from(&self, kind: u8, start: usize) -> Outcome {
        self.part(kind, start..self.cells.len())
    }

    /// The array or map of some cells.
    #[inline]
    pub(super) fn part(&self, kind: u8, cells: Range<usize>) -> Outcome {
        let inner: u64 = self.cells[cells.clone()].iter().map(|cell| cell.mass_as_item()).sum();
        self.checked(Value::spanning(kind, cells.start, cells.len(), cells.len() as u64 + inner))
    }

    /// The array or map of the pending items from `first` on.
    pub(super) fn take_pending(&mut self, kind: u8, first: usize) -> Outcome {
        let start = self.cells.len();
        self.cells.extend_from_slice(&self.pending[first..]);
        self.pending.truncate(first);
        self.cells_from(kind, start)
    }

    /// Copies an array or a map to the top, and says where it begins.
    #[inline]
    pub(super) fn copy(&mut self, value: Value) -> usize {
        let start = self.cells.len();
        self.cells.extend_from_within(value.span());
        start
    }

    #[inline]
    pub(super) fn checked(&self, value: Value) -> Outcome {
        let is_full = if value.kind() == kind::TEXT {
            self.bytes.len() > self.most.bytes
        } else {
            self.cells.len() > self.most.cells
        };
        if is_full || value.weight() > self.most_weight { Err(Stop::TooLarge) } else { Ok(value) }
    }

    /// Gives a value that is about to be in two places, after which neither may change it in place.
    #[inline]
    pub(super) fn share(&mut self, value: Value) -> Value {
        if value.kind() >= kind::ARRAY
            && let Some(before) = self.cells.get_mut(value.span().start.wrapping_sub(1))
            && before.kind() == kind::OWNER
        {
            *before = Value::UNIT;
        }
        value
    }

    /// An array or a map with one cell changed. `owner` is the register that holds it and will hold the result, if
    /// that is a variable's.
    #[inline]
    pub(super) fn with_cell(&mut self, whole: Value, place: usize, cell: Value, owner: Option<usize>) -> Outcome {
        let (mut start, mark) = (whole.span().start, owner.map(|owner| Value::of(kind::OWNER, owner as u64)));
        if Some(self.cells[start - 1]) != mark {
            self.cells.extend(mark);
            start = self.copy(whole);
        }
        let old = std::mem::replace(&mut self.cells[start + place], cell);
        self.checked(Value::spanning(
            whole.kind(),
            start,
            whole.length(),
            whole.mass() - old.mass_as_item() + cell.mass_as_item(),
        ))
    }

    /// An array with one more item.
    #[inline]
    pub(super) fn pushed(&mut self, array: Value, item: Value) -> Outcome {
        let (mut start, length) = (array.span().start, array.length());
        match self.cells.get_mut(start + length) {
            Some(cell) if cell.kind() == kind::SPARE => *cell = item,
            _ => {
                std::hint::cold_path();
                start = self.make_room(array, item);
            }
        }
        self.checked(Value::spanning(kind::ARRAY, start, length + 1, array.mass() + 1 + item.mass_as_item()))
    }

    #[inline(never)]
    fn make_room(&mut self, array: Value, item: Value) -> usize {
        const SPARE: Value = Value::of(kind::SPARE, 0);
        let start = match array.span() {
            cells if cells.is_empty() => self.cells.len(),
            cells if cells.end == self.cells.len() => cells.start,
            _ => self.copy(array),
        };
        self.cells.extend([item, SPARE, SPARE, SPARE]);
        if array.length() > 3 {
            self.cells.resize(self.cells.len() + array.length() / 2, SPARE);
        }
        start
    }

    /// One array after another.
    pub(super) fn joined_arrays(&mut self, first: Value, second: Value) -> Outcome {
        match (first.length(), second.length()) {
            (_, 0) => Ok(first),
            (0, _) => Ok(second),
            (_, 1) => self.pushed(first, self.cells(second)[0]),
            (before, after) => {
                let start = self.copy(first);
                self.copy(second);
                self.checked(Value::spanning(kind::ARRAY, start, before + after, first.mass() + second.mass()))
            }
        }
    }
}

/// Of the same length. Most are words, for which a call of `memcmp` takes longer than a loop.
#[inline]
fn are_same_bytes(a: &[u8], b: &[u8]) -> bool {
    if a.len() < 8 { a.iter().zip(b).all(|(a, b)| a == b) } else { a == b }
}
