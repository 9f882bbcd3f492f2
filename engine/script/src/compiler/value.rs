//! A value of compiled code: two words, which are copied freely.

use std::num::NonZeroU64;
use std::ops::Range;

use dicecup_rules::limits::MAX_ITEMS;

use super::{Outcome, Stop};

/// The kinds of value. The last three have their parts in the heap.
pub(super) mod kind {
    pub const NUMBER: u8 = 1;
    pub const FLAG: u8 = 2;
    pub const UNIT: u8 = 3;
    pub const FLOAT: u8 = 4;
    pub const LETTER: u8 = 5;
    pub const RANGE: u8 = 6;
    pub const INCLUSIVE_RANGE: u8 = 7;
    pub const FUNCTION: u8 = 8;
    pub const OBJECT: u8 = 9;
    /// A cell after an array, which the first `push` onto that array may take.
    pub const SPARE: u8 = 10;
    /// A cell before an array or a map, with the one register that holds it and so may change it in place.
    pub const OWNER: u8 = 11;
    pub const TEXT: u8 = 12;
    pub const ARRAY: u8 = 13;
    /// Its cells are keys and values in turn, in the order of the keys.
    pub const MAP: u8 = 14;
}

/// Something of a host's, such as a player. Both numbers mean what the host says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Object {
    /// What it is, below 256.
    pub class: u32,
    /// Which one.
    pub index: u32,
}

/// A value. Two that are equal in every bit are the same, but the same may differ in their bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Value {
    /// Its kind, and above that its mass. It is never 0, so that an [`Outcome`] fits in two registers too.
    head: NonZeroU64,
    bits: u64,
}

impl Value {
    /// `()`.
    pub const UNIT: Self = Self::of(kind::UNIT, 0);

    #[inline]
    pub(super) const fn of(kind: u8, bits: u64) -> Self {
        Self::weighing(kind, 0, bits)
    }

    #[inline]
    const fn weighing(kind: u8, mass: u64, bits: u64) -> Self {
        Self { head: NonZeroU64::new(kind as u64 | mass << 8).expect("no kind is 0"), bits }
    }

    /// A whole number.
    #[inline]
    pub const fn number(number: i64) -> Self {
        Self::of(kind::NUMBER, number as u64)
    }

    /// `true` or `false`.
    #[inline]
    pub const fn flag(flag: bool) -> Self {
        Self::of(kind::FLAG, flag as u64)
    }

    /// A number with a fraction.
    #[inline]
    pub const fn float(number: f64) -> Self {
        Self::of(kind::FLOAT, number.to_bits())
    }

    /// An object of the host's.
    #[inline]
    pub const fn object(class: u32, index: u32) -> Self {
        Self::of(kind::OBJECT, (class as u64) << 32 | index as u64)
    }

    /// It is too heavy for a map, where Rhai would call it as a method.
    pub(super) const fn function(entry: usize) -> Self {
        Self::weighing(kind::FUNCTION, MAX_ITEMS as u64, entry as u64)
    }

    #[inline]
    pub(super) fn range(start: i64, end: i64, is_inclusive: bool) -> Outcome {
        // One less than the most, so that an inclusive end can be passed.
        let half = |bound: i64| i32::try_from(bound).ok().filter(|&bound| bound < i32::MAX).ok_or(Stop::TooLarge);
        let bits = u64::from(half(start)? as u32) << 32 | u64::from(half(end)? as u32);
        Ok(Self::of(if is_inclusive { kind::INCLUSIVE_RANGE } else { kind::RANGE }, bits))
    }

    /// A text, an array or a map.
    #[inline]
    pub(super) fn spanning(kind: u8, start: usize, length: usize, mass: u64) -> Self {
        Self::weighing(kind, mass, (start as u64) << 32 | length as u64)
    }

    #[inline]
    pub(super) fn kind(self) -> u8 {
        self.head.get() as u8
    }

    #[inline]
    pub(super) fn bits(self) -> u64 {
        self.bits
    }

    #[inline]
    pub(super) fn set_bits(&mut self, bits: u64) {
        self.bits = bits;
    }

    /// The cursor before the first item of an array.
    #[inline]
    pub(super) fn cursor(self) -> Self {
        Self::of(kind::SPARE, self.bits + (self.bits >> 32))
    }

    /// All the items, entries and bytes in it, which is at least what Rhai holds to any of its limits.
    #[inline]
    pub fn weight(self) -> usize {
        self.mass() as u32 as usize
    }

    /// Its weight, and above that how many things in it are no whole numbers. One sum over its items gives both.
    #[inline]
    pub(super) fn mass(self) -> u64 {
        self.head.get() >> 8
    }

    /// What it adds to the mass of an array or a map, besides its cell.
    #[inline]
    pub(super) fn mass_as_item(self) -> u64 {
        if self.as_number().is_some() { 0 } else { self.mass() + (1 << 32) }
    }

    /// Whether it is an array that has nothing but whole numbers.
    #[inline]
    pub(super) fn is_numbers(self) -> bool {
        self.kind() == kind::ARRAY && self.mass() >> 32 == 0
    }

    /// Where the parts of a text, an array or a map are.
    #[inline]
    pub(super) fn span(self) -> Range<usize> {
        let start = (self.bits >> 32) as usize;
        start..start + self.length()
    }

    /// How many cells or bytes those are.
    #[inline]
    pub(super) fn length(self) -> usize {
        self.bits as u32 as usize
    }

    /// Whether it has parts in the heap.
    #[inline]
    pub fn has_parts(self) -> bool {
        self.kind() >= kind::TEXT
    }

    /// Whether it is `()`.
    #[inline]
    pub fn is_unit(self) -> bool {
        self.kind() == kind::UNIT
    }

    /// The whole number, if it is one.
    #[inline]
    pub fn as_number(self) -> Option<i64> {
        (self.head.get() == u64::from(kind::NUMBER)).then_some(self.bits as i64)
    }

    /// Both, if both are whole numbers.
    #[inline]
    pub(super) fn as_numbers(self, other: Self) -> Option<(i64, i64)> {
        ((self.head | other.head).get() == u64::from(kind::NUMBER)).then_some((self.bits as i64, other.bits as i64))
    }

    /// The boolean, if it is one.
    #[inline]
    pub fn as_flag(self) -> Option<bool> {
        (self.kind() == kind::FLAG).then_some(self.bits != 0)
    }

    /// A whole or fractional number.
    #[inline]
    pub(super) fn as_float(self) -> Option<f64> {
        match self.kind() {
            kind::NUMBER => Some(self.bits as i64 as f64),
            kind::FLOAT => Some(f64::from_bits(self.bits)),
            _ => None,
        }
    }

    /// The object, if it is one.
    #[inline]
    pub fn as_object(self) -> Option<Object> {
        (self.kind() == kind::OBJECT).then_some(Object { class: (self.bits >> 32) as u32, index: self.bits as u32 })
    }

    /// The first of the entries with a function's name, if it is a function.
    #[inline]
    pub fn as_function(self) -> Option<usize> {
        (self.kind() == kind::FUNCTION).then_some(self.bits as usize)
    }

    /// The numbers of a range.
    #[inline]
    pub fn as_range(self) -> Option<Range<i64>> {
        let (start, end) = (i64::from((self.bits >> 32) as i32), i64::from(self.bits as i32));
        match self.kind() {
            kind::RANGE => Some(start..end),
            kind::INCLUSIVE_RANGE => Some(start..end + 1),
            _ => None,
        }
    }
}
