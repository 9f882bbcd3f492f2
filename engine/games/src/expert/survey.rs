//! Works out how to read a game's inputs from the positions of some games.

use std::collections::BTreeSet;
use std::sync::Arc;

use dicecup_rules::game::Datum;

use super::features::{BIAS, Bag, Encoder, MOST_ITEMS, Ramp, Shape, Words, letters_of, number_of, repeats_at};

/// Past this, further inputs are not read.
const MOST_ROWS: usize = 12_000;
const MOST_SHAPES: usize = 12_000;
/// Of a number, and of an item in a bag, where each value tends to be a thing of its own.
const KNOTS: usize = 20;
const ITEM_KNOTS: usize = 64;
const MOST_WORDS: usize = 64;
/// How many equal items a bag tells apart.
const MOST_REPEATS: usize = 6;
/// An array of changing length is also read by its places if it is no longer, and is not always in order.
const SHORT: i64 = 4;

/// The encoder for positions like these, each of which is its inputs.
pub fn survey(positions: &[Vec<Datum>]) -> Encoder {
    let mut encoder = Encoder { rows: BIAS + 1, ..Encoder::default() };
    encoder.inputs = encoder.add_places(&positions.iter().map(Vec::as_slice).collect::<Vec<_>>());
    encoder
}

/// At most so many of the numbers: some where they are most common, and some evenly spread.
fn knots(mut numbers: Vec<i64>, most: usize) -> Vec<i64> {
    numbers.sort_unstable();
    let mut distinct = numbers.clone();
    distinct.dedup();
    if distinct.len() <= most {
        return distinct;
    }
    let spread =
        |all: &[i64], count: usize| (0..count).map(|at| all[at * (all.len() - 1) / (count - 1)]).collect::<Vec<_>>();
    let common = spread(&numbers, most / 2);
    let with = |count: usize| common.iter().copied().chain(spread(&distinct, count)).collect::<BTreeSet<_>>();
    (2..=most).rev().map(with).find(|knots| knots.len() <= most).unwrap_or_default().into_iter().collect()
}

impl Encoder {
    /// The first of so many new rows, if there is room.
    fn take_rows(&mut self, count: usize) -> Option<u16> {
        let first = self.rows;
        (count > 0 && usize::from(first) + count <= MOST_ROWS).then(|| self.rows += count as u16)?;
        Some(first)
    }

    fn add_ramp(&mut self, knots: Vec<i64>) -> Ramp {
        self.take_rows(knots.len().saturating_sub(1)).map_or_else(Ramp::default, |first_row| Ramp { first_row, knots })
    }

    /// A ramp on which the lowest number has a row too, since it must differ from none.
    fn add_full_ramp(&mut self, numbers: Vec<i64>, most: usize) -> Ramp {
        let mut knots = knots(numbers, most);
        knots.splice(..0, knots.first().and_then(|lowest| lowest.checked_sub(1)));
        self.add_ramp(knots)
    }

    fn add_places(&mut self, arrays: &[&[Datum]]) -> Vec<u16> {
        let at_place = |at: usize| arrays.iter().filter_map(|items| items.get(at)).collect::<Vec<_>>();
        let longest = arrays.iter().map(|items| items.len()).max().unwrap_or(0);
        let is_ragged = arrays.iter().any(|items| items.len() < longest);
        (0..longest).map_while(|at| self.add_shape(&at_place(at), is_ragged, KNOTS)).collect()
    }

    fn add_shape(&mut self, values: &[&Datum], may_be_missing: bool, most_knots: usize) -> Option<u16> {
        let numbers: Vec<i64> = values.iter().filter_map(|value| number_of(value)).collect();
        let number = if may_be_missing || numbers.len() < values.len() {
            self.add_full_ramp(numbers, most_knots)
        } else {
            self.add_ramp(knots(numbers, most_knots))
        };
        let mut shape = Shape { number, ..Shape::default() };
        self.add_words(&mut shape, values, may_be_missing);
        let arrays =
            values.iter().filter_map(|value| if let Datum::List(items) = value { Some(&items[..]) } else { None });
        self.add_arrays(&mut shape, &arrays.collect::<Vec<_>>());
        (self.shapes.len() < MOST_SHAPES).then(|| self.shapes.push(shape))?;
        Some(self.shapes.len() as u16 - 1)
    }

    fn add_words(&mut self, shape: &mut Shape, values: &[&Datum], may_be_missing: bool) {
        let all = || values.iter().filter_map(|value| if let Datum::Word(word) = value { Some(word) } else { None });
        let words: BTreeSet<&Arc<str>> = all().collect();
        if words.len() > MOST_WORDS {
            let spelled: Vec<Datum> = all().map(|word| letters_of(word)).collect();
            shape.letters = self.add_shape(&spelled.iter().collect::<Vec<_>>(), false, KNOTS);
        } else if (may_be_missing || values.iter().any(|value| *value != values[0]))
            && let Some(first_row) = self.take_rows(words.len())
        {
            shape.words = Words { first_row, words: words.into_iter().cloned().collect() };
        }
    }

    fn add_arrays(&mut self, shape: &mut Shape, arrays: &[&[Datum]]) {
        let lengths = knots(arrays.iter().map(|items| items.len() as i64).collect(), KNOTS);
        let arrays: Vec<&[Datum]> = arrays.iter().map(|items| &items[..items.len().min(MOST_ITEMS)]).collect();
        let is_in_order = arrays.iter().all(|items| items.is_sorted());
        let is_nested = arrays.iter().copied().flatten().any(|item| matches!(item, Datum::List(_)));
        // An array that is only ever whole or empty has its places all the same.
        let is_fixed = lengths.iter().filter(|&&length| length > 0).count() <= 1;
        let is_short = lengths.last().is_some_and(|&longest| longest <= SHORT) && !is_in_order;
        if is_fixed || is_nested || is_short {
            shape.places = self.add_places(&arrays);
        }
        if !is_nested && (!is_fixed || is_in_order) && arrays.iter().any(|items| items.len() > 1 && *items != arrays[0])
        {
            shape.bag = Some(self.add_bag(&arrays, is_in_order));
        }
        shape.length = self.add_ramp(lengths);
    }

    fn add_bag(&mut self, arrays: &[&[Datum]], is_in_order: bool) -> Bag {
        let mut by_repeats = vec![Vec::new(); MOST_REPEATS];
        for (items, at) in arrays.iter().flat_map(|items| (0..items.len()).map(move |at| (items, at))) {
            by_repeats[repeats_at(items, at).min(MOST_REPEATS - 1)].push(&items[at]);
        }
        let met = by_repeats.iter().filter(|items| !items.is_empty());
        let repeats = met.map_while(|items| self.add_shape(items, true, ITEM_KNOTS)).collect();
        let largest = arrays.iter().filter_map(|items| items.iter().filter_map(number_of).max()).collect();
        let lasts: Vec<&Datum> = arrays.iter().filter_map(|items| items.last()).collect();
        Bag {
            repeats,
            largest: self.add_full_ramp(largest, ITEM_KNOTS),
            last: (!is_in_order).then(|| self.add_shape(&lasts, true, ITEM_KNOTS)).flatten(),
        }
    }
}
