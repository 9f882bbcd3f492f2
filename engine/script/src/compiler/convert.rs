//! Copies values between the heap and Rhai's values or plain data.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use dicecup_rules::game::Datum;
use rhai::{Dynamic, Map};

use super::value::{Value, kind};
use super::{Heap, Memo, Outcome, Stop};
use crate::plain::MAX_DEPTH;

/// Arrays and maps within each other, in anything that follows them by recursion.
pub(super) const MOST_DEPTH: usize = 32;

/// An object, while a function of Rhai's moves it about.
#[derive(Clone)]
struct Carried(Value);

/// Makes a string: a constant's must be found among the earlier ones.
pub(super) type NewText<'a> = &'a mut dyn FnMut(&mut Heap, &str) -> Outcome;

impl Heap {
    /// A copy of one of Rhai's values.
    pub fn copy_dynamic(&mut self, value: &Dynamic) -> Outcome {
        self.import(value, MOST_DEPTH, &mut Self::new_text)
    }

    pub(super) fn import(&mut self, value: &Dynamic, depth: usize, new_text: NewText) -> Outcome {
        let (depth, first) = (depth.checked_sub(1).ok_or(Stop::TooLarge)?, self.pending.len());
        if let Ok(number) = value.as_int() {
            Ok(Value::number(number))
        } else if let Ok(text) = value.as_immutable_string_ref() {
            new_text(self, &text)
        } else if let Ok(items) = value.as_array_ref() {
            for item in items.iter() {
                let item = self.import(item, depth, new_text)?;
                self.pending.push(item);
            }
            self.take_pending(kind::ARRAY, first)
        } else if let Ok(map) = value.as_map_ref() {
            for (key, item) in map.iter() {
                let entry = [new_text(self, key)?, self.import(item, depth, new_text)?];
                self.pending.extend(entry);
            }
            self.take_pending(kind::MAP, first)
        } else if let Some(range) = value.read_lock::<Range<i64>>() {
            Value::range(range.start, range.end, false)
        } else if let Some(range) = value.read_lock::<RangeInclusive<i64>>() {
            Value::range(*range.start(), *range.end(), true)
        } else {
            let scalar = value.as_bool().map(Value::flag).or_else(|_| value.as_float().map(Value::float));
            let scalar = scalar.or_else(|_| value.as_char().map(|letter| Value::of(kind::LETTER, letter.into())));
            let scalar = scalar.or_else(|_| value.as_unit().map(|()| Value::UNIT));
            scalar.ok().or_else(|| value.read_lock::<Carried>().map(|carried| carried.0)).ok_or(Stop::Unusual)
        }
    }

    /// A copy for Rhai of a value that has no object in it.
    pub fn to_dynamic(&self, value: Value) -> Outcome<Dynamic> {
        self.export(value, MOST_DEPTH, false)
    }

    pub(super) fn export(&self, value: Value, depth: usize, carries_objects: bool) -> Outcome<Dynamic> {
        let part = |part: Value| self.export(part, depth.checked_sub(1).ok_or(Stop::TooLarge)?, carries_objects);
        Ok(match (value.kind(), value.as_range()) {
            (kind::NUMBER, _) => Dynamic::from_int(value.bits() as i64),
            (kind::FLAG, _) => Dynamic::from_bool(value.bits() != 0),
            (kind::UNIT, _) => Dynamic::UNIT,
            (kind::FLOAT, _) => Dynamic::from_float(f64::from_bits(value.bits())),
            (kind::LETTER, _) => Dynamic::from_char(char::from_u32(value.bits() as u32).ok_or(Stop::Unusual)?),
            (kind::RANGE, Some(range)) => Dynamic::from(range),
            (_, Some(range)) => Dynamic::from(range.start..=range.end - 1),
            (kind::TEXT, _) => self.bytes[value.span()].into(),
            (kind::ARRAY, _) => {
                Dynamic::from_array(self.cells(value).iter().copied().map(part).collect::<Outcome<_>>()?)
            }
            (kind::MAP, _) => {
                let mut map = Map::new();
                for &[key, item] in self.cells(value).as_chunks().0 {
                    map.insert(self.bytes[key.span()].into(), part(item)?);
                }
                Dynamic::from_map(map)
            }
            (kind::OBJECT, _) if carries_objects => Dynamic::from(Carried(value)),
            _ => return Err(Stop::Unusual),
        })
    }

    /// A copy of plain data.
    #[inline]
    pub fn copy_datum(&mut self, datum: &Datum) -> Outcome {
        match datum {
            Datum::Number(number) => Ok(Value::number(*number)),
            Datum::Flag(flag) => Ok(Value::flag(*flag)),
            Datum::Word(word) => self.copy_word(word),
            Datum::List(items) if items.is_empty() => Ok(Value::spanning(kind::ARRAY, 0, 0, 0)),
            Datum::List(items) => self.copy_list(items.iter()),
            Datum::Map(entries) => self.copy_map(entries),
        }
    }

    /// An array of copies.
    #[inline(never)]
    pub fn copy_list<'a>(&mut self, items: impl ExactSizeIterator<Item = &'a Datum> + Clone) -> Outcome {
        let (start, length, mut are_numbers) = (self.cells.len(), items.len(), true);
        self.cells.extend(items.clone().map(|item| {
            are_numbers &= item.as_number().is_some();
            Value::number(item.as_number().unwrap_or(0))
        }));
        let mut mass = length as u64;
        if !are_numbers {
            for (item, cell) in items.zip(start..).filter(|(item, _)| item.as_number().is_none()) {
                let item = self.copy_datum(item)?;
                (self.cells[cell], mass) = (item, mass + item.mass_as_item());
            }
        }
        self.checked(Value::spanning(kind::ARRAY, start, length, mass))
    }

    #[inline(never)]
    fn copy_map(&mut self, entries: &[(Arc<str>, Datum)]) -> Outcome {
        let first = self.pending.len();
        for (key, item) in entries {
            let entry = [self.copy_word(key)?, self.copy_datum(item)?];
            self.pending.extend(entry);
        }
        self.take_pending(kind::MAP, first)
    }

    /// Whether [`Self::to_datum`] would lose nothing of a value.
    #[inline]
    pub fn is_plain(&self, value: Value) -> bool {
        value.kind() <= kind::FLAG || value.is_numbers() || self.is_plain_within(value, MAX_DEPTH)
    }

    fn is_plain_within(&self, value: Value, depth: usize) -> bool {
        let Some(items) = self.items(value).filter(|_| depth > 0) else { return value.kind() == kind::TEXT };
        for &item in items {
            if item.kind() > kind::FLAG
                && item.kind() != kind::TEXT
                && !(item.is_numbers() && depth > 1)
                && !self.is_plain_within(item, depth - 1)
            {
                return false;
            }
        }
        true
    }

    /// A copy of a value that a field can hold.
    #[inline]
    pub fn to_datum(&self, value: Value, words: &mut Memo<Arc<str>>) -> Outcome<Datum> {
        value.as_number().map_or_else(|| self.store(value, words, MAX_DEPTH), |number| Ok(Datum::Number(number)))
    }

    /// The same in the place of an earlier copy, whose memory it may use. Says whether that was already the same.
    #[inline]
    pub fn overwrite(&self, datum: &mut Datum, value: Value, words: &mut Memo<Arc<str>>) -> Outcome<bool> {
        match (&mut *datum, value.kind()) {
            (Datum::Number(old), kind::NUMBER) => return Ok(std::mem::replace(old, value.bits() as i64) == *old),
            (Datum::Word(old), kind::TEXT) => {
                let word = self.word(value, words)?;
                return Ok(Arc::ptr_eq(old, word) || {
                    *old = Arc::clone(word);
                    false
                });
            }
            (Datum::List(old), kind::ARRAY) if old.len() == value.length() => {
                if !self.overwrite_items(old, value, words)? {
                    *datum = self.to_datum(value, words)?;
                }
            }
            _ => *datum = self.to_datum(value, words)?,
        }
        Ok(false)
    }

    /// Says whether it could, which is if nothing else holds them and the array has no array in it.
    fn overwrite_items(&self, old: &mut Arc<[Datum]>, array: Value, words: &mut Memo<Arc<str>>) -> Outcome<bool> {
        let items = self.cells(array);
        let is_flat = array.is_numbers() || items.iter().all(|item| item.kind() != kind::ARRAY);
        let Some(old) = (is_flat && Arc::strong_count(old) == 1).then(|| Arc::get_mut(old)).flatten() else {
            return Ok(false);
        };
        if array.is_numbers() {
            old.iter_mut().zip(items).for_each(|(old, item)| old.clone_from(&Datum::Number(item.bits() as i64)));
            return Ok(true);
        }
        old.iter_mut().zip(items).try_for_each(|(old, &item)| self.overwrite(old, item, words).map(drop)).map(|()| true)
    }

    #[inline]
    fn word<'a>(&self, text: Value, words: &'a mut Memo<Arc<str>>) -> Outcome<&'a Arc<str>> {
        words.get(self, text, |text| Ok(text.into()))
    }

    fn store(&self, value: Value, words: &mut Memo<Arc<str>>, depth: usize) -> Outcome<Datum> {
        Ok(match value.kind() {
            kind::FLAG => Datum::Flag(value.bits() != 0),
            kind::TEXT => Datum::Word(Arc::clone(self.word(value, words)?)),
            kind::LETTER => Datum::Word(char::from_u32(value.bits() as u32).ok_or(Stop::Unusual)?.to_string().into()),
            kind::ARRAY if depth > 0 && value.length() == 0 => Datum::List(Arc::default()),
            kind::ARRAY if depth > 0 && value.is_numbers() => {
                Datum::List(self.cells(value).iter().map(|item| Datum::Number(item.bits() as i64)).collect())
            }
            kind::ARRAY if depth > 0 => {
                // An iterator that cannot fail is collected with one allocation.
                let mut outcome = Ok(());
                let store = |item: &Value| match item.as_number() {
                    Some(number) => Datum::Number(number),
                    None => self.store(*item, words, depth - 1).unwrap_or_else(|stop| {
                        outcome = Err(stop);
                        Datum::Flag(false)
                    }),
                };
                let items = self.cells(value).iter().map(store).collect();
                outcome.map(|()| Datum::List(items))?
            }
            _ => return Err(Stop::Unusual),
        })
    }

    /// A map of these entries, which are in the order of their keys.
    pub fn new_map(&mut self, entries: &[(&str, Value)]) -> Outcome {
        let first = self.pending.len();
        for &(key, value) in entries {
            let key = self.new_text(key)?;
            self.pending.extend([key, value]);
        }
        self.take_pending(kind::MAP, first)
    }

    /// An array of what `make` gives for each of so many places.
    #[inline]
    pub fn array_of(&mut self, count: usize, mut make: impl FnMut(&mut Self, usize) -> Outcome) -> Outcome {
        let (start, mut mass) = (self.cells.len(), count as u64);
        // The parts of its items follow its own cells.
        self.cells.resize(start + count, Value::UNIT);
        for place in 0..count {
            let item = make(self, place)?;
            (self.cells[start + place], mass) = (item, mass + item.mass_as_item());
        }
        self.checked(Value::spanning(kind::ARRAY, start, count, mass))
    }
}
