//! Reads and changes the items of arrays and the entries of maps, and compares values.

use super::convert::MOST_DEPTH;
use super::value::{Value, kind};
use super::{Heap, Outcome, Stop};

/// A map of no more entries is searched from its start.
const FEW_ENTRIES: usize = 12;

/// The place that an index means, which counts from the end if it is negative.
#[inline]
pub fn place(index: i64, length: usize) -> Option<usize> {
    let place = (if index < 0 { index + length as i64 } else { index }) as usize;
    (place < length).then_some(place)
}

impl Heap {
    /// The place of a map's entry, or else the place where it would be.
    #[inline]
    pub(super) fn find_key(&self, map: Value, key: Value) -> Result<usize, usize> {
        let entries: &[[Value; 2]] = self.cells(map).as_chunks().0;
        if entries.len() <= FEW_ENTRIES
            && let Some(place) = entries.iter().position(|entry| entry[0] == key)
        {
            return Ok(place);
        }
        entries.binary_search_by(|entry| self.bytes[entry[0].span()].cmp(&self.bytes[key.span()]))
    }

    /// An item or an entry, if the index is of the right kind. The inner `None` says that there is none.
    #[inline]
    #[expect(clippy::option_option, reason = "the two mean different things")]
    pub(super) fn look_up(&self, whole: Value, index: Value) -> Option<Option<Value>> {
        let cell = match (whole.kind(), index.kind()) {
            (kind::ARRAY, kind::NUMBER) => place(index.bits() as i64, whole.length()),
            (kind::MAP, kind::TEXT) => self.find_key(whole, index).ok().map(|entry| 2 * entry + 1),
            _ => return None,
        };
        Some(cell.map(|cell| self.cells[whole.span().start + cell]))
    }

    /// `whole[index]`.
    pub(super) fn index(&self, whole: Value, index: Value) -> Outcome {
        let letter = || {
            let text = self.text(whole)?;
            let letter = text.chars().nth(place(index.as_number()?, text.chars().count())?)?;
            Some(Value::of(kind::LETTER, letter.into()))
        };
        let bit = || Some(Value::flag(whole.as_number()? >> place(index.as_number()?, 64)? & 1 == 1));
        self.look_up(whole, index).unwrap_or_else(|| letter().or_else(bit)).ok_or(Stop::Unusual)
    }

    /// `whole` after `whole[index] = value`. See [`Heap::with_cell`] for `owner`.
    #[inline]
    pub(super) fn with_item(&mut self, whole: Value, index: Value, value: Value, owner: Option<usize>) -> Outcome {
        match (whole.kind(), index.kind()) {
            (kind::ARRAY, kind::NUMBER) => {
                self.with_cell(whole, place(index.bits() as i64, whole.length()).ok_or(Stop::Unusual)?, value, owner)
            }
            (kind::MAP, kind::TEXT) => self.with_entry(whole, index, value, owner),
            _ => Err(Stop::Unusual),
        }
    }

    fn with_entry(&mut self, map: Value, key: Value, value: Value, owner: Option<usize>) -> Outcome {
        match self.find_key(map, key) {
            Ok(entry) => self.with_cell(map, 2 * entry + 1, value, owner),
            Err(entry) => {
                let start = self.copy(map);
                self.cells.extend([key, value]);
                self.cells[start + 2 * entry..].rotate_right(2);
                self.cells_from(kind::MAP, start)
            }
        }
    }

    /// `len`.
    #[inline(never)]
    pub(super) fn count_parts(&self, value: Value) -> Outcome<usize> {
        match value.kind() {
            kind::ARRAY => Ok(value.length()),
            kind::MAP => Ok(value.length() / 2),
            _ => self.text(value).map(|text| text.chars().count()).ok_or(Stop::Unusual),
        }
    }

    /// `a == b`, unless only Rhai or the host can tell.
    #[inline]
    pub fn are_equal(&self, a: Value, b: Value) -> Option<bool> {
        match (a.kind(), b.kind()) {
            (kind::NUMBER, kind::NUMBER) => Some(a.bits() == b.bits()),
            (kind::TEXT, kind::TEXT) => Some(self.same_text(a, b)),
            (kind::NUMBER, kind::TEXT) | (kind::TEXT, kind::NUMBER) => Some(false),
            _ => self.are_others_equal(a, b, MOST_DEPTH),
        }
    }

    #[inline(never)]
    fn are_others_equal(&self, a: Value, b: Value, depth: usize) -> Option<bool> {
        match (a.kind(), b.kind()) {
            (kind::TEXT, kind::TEXT) => Some(self.same_text(a, b)),
            (kind::ARRAY, kind::ARRAY) if a.length() != b.length() => Some(false),
            (kind::ARRAY, kind::ARRAY) => {
                let mut pairs = self.cells(a).iter().zip(self.cells(b));
                let difference = pairs.find_map(|(&a, &b)| {
                    let are_equal = depth.checked_sub(1).and_then(|depth| self.are_others_equal(a, b, depth));
                    (are_equal != Some(true)).then_some(are_equal)
                });
                difference.unwrap_or(Some(true))
            }
            (kind::FLOAT, kind::NUMBER)
            | (kind::NUMBER, kind::FLOAT)
            | (kind::LETTER, kind::TEXT)
            | (kind::TEXT, kind::LETTER) => None,
            (one, other) if one != other => Some(false),
            (kind::NUMBER | kind::FLAG | kind::UNIT | kind::LETTER, _) => Some(a.bits() == b.bits()),
            _ => None,
        }
    }

    /// Whether a range or an array has a value, with the operations that Rhai counts for that, if bits alone tell.
    #[inline]
    pub(super) fn has_unique(&self, whole: Value, wanted: Value) -> Option<(bool, usize)> {
        let Some(items) = self.items(whole) else { return Some((whole.as_range()?.contains(&wanted.as_number()?), 0)) };
        if whole.is_numbers() && wanted.as_number().is_some() {
            return Some((items.iter().any(|item| item.bits() == wanted.bits()), items.len()));
        }
        std::hint::cold_path();
        Some((self.place_of_unique(items, wanted)?.is_some(), items.len()))
    }

    #[inline]
    #[expect(clippy::option_option, reason = "it may not know, or know that there is none")]
    fn place_of_unique(&self, items: &[Value], wanted: Value) -> Option<Option<usize>> {
        self.is_unique(wanted).then_some(())?;
        for (place, &item) in items.iter().enumerate() {
            if item == wanted {
                return Some(Some(place));
            }
            self.is_unique(item).then_some(())?;
        }
        Some(None)
    }

    /// The place of the first item that equals `wanted`, or -1, unless only Rhai or the host can tell.
    #[inline]
    pub(super) fn index_of(&self, array: Value, wanted: Value) -> Option<i64> {
        if let Some(place) = self.place_of_unique(self.items(array)?, wanted) {
            return Some(place.map_or(-1, |place| place as i64));
        }
        for (&item, place) in self.items(array)?.iter().zip(0..) {
            if self.are_equal(item, wanted)? {
                return Some(place);
            }
        }
        Some(-1)
    }
}
