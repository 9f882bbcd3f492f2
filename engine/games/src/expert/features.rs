//! Turns a position's inputs into the few rows of the net that they light up.
//!
//! This is part of the format of `.bot` files: what it gives for a stored encoder may never change.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use dicecup_rules::game::Datum;

/// The amount of a row that is wholly lit.
pub const WHOLE: i16 = 256;
/// The row that is always lit.
pub const BIAS: u16 = 0;
/// The items of an array that are read.
pub const MOST_ITEMS: usize = 256;

/// One row, and how much of it counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Feature {
    pub row: u16,
    pub amount: i16,
}

/// A number, spread over the two knots around it. Each knot but the lowest has a row.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ramp {
    pub first_row: u16,
    /// Ascending.
    pub knots: Vec<i64>,
}

/// Words, each with a row.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Words {
    pub first_row: u16,
    pub words: Vec<Arc<str>>,
}

/// The items of an array in which their places mean little.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Bag {
    /// The shape of an item that has been there no time before, once, and so on. The last serves the rest.
    pub repeats: Vec<u16>,
    pub largest: Ramp,
    pub last: Option<u16>,
}

/// How one input, or one part of it, is read. Other shapes are named by their place, which is before its own.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    /// For a number or a boolean.
    pub number: Ramp,
    pub words: Words,
    /// For the letters of a word, where there are too many words to list.
    pub letters: Option<u16>,
    /// For an array: its length, its items by their places, and its items as a bag.
    pub length: Ramp,
    pub places: Vec<u16>,
    pub bag: Option<Bag>,
}

/// How all of a game's inputs are read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Encoder {
    pub shapes: Vec<Shape>,
    /// By input.
    pub inputs: Vec<u16>,
    pub rows: u16,
}

pub fn number_of(value: &Datum) -> Option<i64> {
    match *value {
        Datum::Number(number) => Some(number),
        Datum::Flag(flag) => Some(flag.into()),
        _ => None,
    }
}

pub fn letters_of(word: &str) -> Datum {
    Datum::numbers(word.bytes().take(MOST_ITEMS))
}

/// How many of the earlier items are equal to this one.
#[inline]
pub fn repeats_at(items: &[Datum], at: usize) -> usize {
    items[..at].iter().filter(|earlier| **earlier == items[at]).count()
}

impl Ramp {
    pub fn rows(&self) -> Range<usize> {
        usize::from(self.first_row)..usize::from(self.first_row) + self.knots.len().saturating_sub(1)
    }

    #[inline]
    fn encode(&self, number: i64, into: &mut Vec<Feature>) {
        let [lowest, _, ..] = self.knots[..] else { return };
        if number <= lowest {
            return;
        }
        // Most ramps have a knot for each number.
        let guess = number.abs_diff(lowest) as usize;
        let above = match self.knots.get(guess) {
            Some(&knot) if knot == number => guess,
            _ => self.knots.partition_point(|&knot| knot < number).min(self.knots.len() - 1),
        };
        let (row, low, high) = (self.first_row + (above - 1) as u16, self.knots[above - 1], self.knots[above]);
        if number >= high {
            return into.push(Feature { row, amount: WHOLE });
        }
        let amount = (number.abs_diff(low).saturating_mul(WHOLE as u64) / high.abs_diff(low)) as i16;
        into.push(Feature { row, amount });
        if above > 1 {
            into.push(Feature { row: row - 1, amount: WHOLE - amount });
        }
    }
}

impl Encoder {
    /// Replaces `into` with the features of a position.
    pub fn encode(&self, inputs: &[Datum], into: &mut Vec<Feature>) {
        into.clear();
        into.push(Feature { row: BIAS, amount: WHOLE });
        self.encode_each(&self.inputs, inputs, into);
    }

    /// Adds those of further inputs, which follow so many.
    pub fn encode_more(&self, first: usize, inputs: &[Datum], into: &mut Vec<Feature>) {
        self.encode_each(self.inputs.get(first..).unwrap_or_default(), inputs, into);
    }

    #[inline]
    fn encode_each(&self, shapes: &[u16], values: &[Datum], into: &mut Vec<Feature>) {
        for (&shape, value) in shapes.iter().zip(values) {
            self.encode_value(shape, value, into);
        }
    }

    #[inline]
    fn encode_value(&self, shape: u16, value: &Datum, into: &mut Vec<Feature>) {
        let shape = &self.shapes[usize::from(shape)];
        match number_of(value) {
            Some(number) => shape.number.encode(number, into),
            None => self.encode_other(shape, value, into),
        }
    }

    fn encode_other(&self, shape: &Shape, value: &Datum, into: &mut Vec<Feature>) {
        match value {
            Datum::Word(word) => {
                let Words { first_row, words } = &shape.words;
                let place = words.iter().position(|known| known == word);
                into.extend(place.map(|place| Feature { row: first_row + place as u16, amount: WHOLE }));
                shape.letters.inspect(|&letters| self.encode_value(letters, &letters_of(word), into));
            }
            Datum::List(items) => {
                shape.length.encode(items.len() as i64, into);
                let items = &items[..items.len().min(MOST_ITEMS)];
                self.encode_each(&shape.places, items, into);
                shape.bag.as_ref().inspect(|bag| self.encode_bag(bag, items, into));
            }
            _ => {}
        }
    }

    fn encode_bag(&self, bag: &Bag, items: &[Datum], into: &mut Vec<Feature>) {
        let Some(last) = items.last() else { return };
        for (at, item) in items.iter().enumerate() {
            let repeats = if bag.repeats.len() > 1 { repeats_at(items, at) } else { 0 };
            bag.repeats.get(repeats).or(bag.repeats.last()).inspect(|&&shape| self.encode_value(shape, item, into));
        }
        items.iter().filter_map(number_of).max().inspect(|&largest| bag.largest.encode(largest, into));
        bag.last.inspect(|&shape| self.encode_value(shape, last, into));
    }

    /// Every ramp.
    pub fn ramps(&self) -> impl Iterator<Item = &Ramp> {
        self.shapes.iter().flat_map(|shape| {
            [&shape.number, &shape.length].into_iter().chain(shape.bag.iter().map(|bag| &bag.largest))
        })
    }

    /// Whether it names only its own rows, and each shape once. So no file can make it fail, or take long.
    pub fn is_sound(&self) -> bool {
        let (rows, mut is_named) = (usize::from(self.rows), vec![false; self.shapes.len()]);
        let mut name = |shape: &u16, before: usize| {
            usize::from(*shape) < before && !std::mem::replace(&mut is_named[usize::from(*shape)], true)
        };
        let are_shapes_sound = self.shapes.iter().enumerate().all(|(at, Shape { words, letters, places, bag, .. })| {
            let of_bag = bag.iter().flat_map(|bag| bag.repeats.iter().chain(&bag.last));
            let mut parts = places.iter().chain(letters).chain(of_bag);
            usize::from(words.first_row) + words.words.len() <= rows && parts.all(|part| name(part, at))
        });
        rows > 0
            && are_shapes_sound
            && self.inputs.iter().all(|input| name(input, self.shapes.len()))
            && self.ramps().all(|ramp| ramp.rows().end <= rows && ramp.knots.is_sorted_by(|a, b| a < b))
    }
}
