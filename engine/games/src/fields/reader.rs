//! Takes the values of a position, each of the kind and in the range that a game wants.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use dicecup_rules::text::{counted, quoted};

use super::given::{Entry, Given, GivenPosition, PositionError};

/// A position at a table of a known size. It notes which keys have been asked for.
pub struct PositionReader<'a> {
    position: &'a GivenPosition,
    /// How many play.
    pub seats: usize,
    asked: RefCell<Vec<String>>,
}

fn whole_numbers(range: &RangeInclusive<i64>) -> String {
    match (range.start(), range.end()) {
        (least, most) if least == most => format!("{least} here"),
        (least, most) => format!("a whole number from {least} to {most}"),
    }
}

impl<'a> PositionReader<'a> {
    pub(super) fn new(position: &'a GivenPosition, seats: usize) -> Result<Self, PositionError> {
        match position.seat_counts().find(|(_, count)| *count != Some(seats)) {
            Some((key, Some(count))) => {
                let count = counted(count as u64, "player");
                Err(PositionError::at(key, &format!("is for {count}, but the table has {seats}")))
            }
            Some((key, None)) => Err(PositionError::at(key, "must be the number of players")),
            None => Ok(Self { position, seats, asked: vec!["seats".to_owned()].into() }),
        }
    }

    /// The value of a key, if it is given.
    pub fn take(&self, key: &str) -> Option<&'a Given> {
        let mut asked = self.asked.borrow_mut();
        if !asked.iter().any(|known| known == key) {
            asked.push(key.to_owned());
        }
        self.position.entry(key).map(|entry| &entry.value)
    }

    /// The value of a key as `read` gives it. `wanted` says what that takes.
    pub fn read<T>(
        &self,
        key: &str,
        wanted: &str,
        read: impl FnOnce(&'a Given) -> Option<T>,
    ) -> Result<Option<T>, PositionError> {
        self.take(key).map(|value| read(value).ok_or_else(|| Self::unfit(key, wanted, value))).transpose()
    }

    /// The error for a value that is not what is wanted.
    pub fn unfit(key: &str, wanted: &str, value: &Given) -> PositionError {
        PositionError::at(key, &format!("must be {wanted}, not {}", quoted(&value.to_string())))
    }

    /// A whole number.
    pub fn number(&self, key: &str, range: RangeInclusive<i64>) -> Result<Option<i64>, PositionError> {
        self.read(key, &whole_numbers(&range), |value| value.number_in(&range))
    }

    /// The items of a list.
    pub fn list(&self, key: &str) -> Result<Option<&'a [Given]>, PositionError> {
        self.read(key, "a list in square brackets", |value| {
            if let Given::List(items) = value { Some(&items[..]) } else { None }
        })
    }

    /// A list of whole numbers.
    pub fn numbers(&self, key: &str, range: RangeInclusive<i64>) -> Result<Option<Vec<i64>>, PositionError> {
        let unfit = |item: &Given| {
            PositionError::at(
                key,
                &format!("has {}, and each must be {}", quoted(&item.to_string()), whole_numbers(&range)),
            )
        };
        let numbers =
            |items: &[Given]| items.iter().map(|item| item.number_in(&range).ok_or_else(|| unfit(item))).collect();
        self.list(key)?.map(numbers).transpose()
    }

    /// `dice`, ascending, unless none have been rolled.
    pub fn dice(&self, sides: u32) -> Result<Option<Vec<u8>>, PositionError> {
        let mut faces: Vec<u8> =
            self.numbers("dice", 1..=sides.into())?.into_iter().flatten().map(|face| face as u8).collect();
        faces.sort_unstable();
        Ok(Some(faces).filter(|faces| !faces.is_empty()))
    }

    /// `seat`: whose turn it is.
    pub fn seat(&self) -> Result<usize, PositionError> {
        Ok(self.number("seat", 0..=self.seats as i64 - 1)?.unwrap_or(0) as usize)
    }

    /// Each seat's score, where `scores` or `score` gives it.
    pub fn scores(&self, range: RangeInclusive<i64>) -> Result<Vec<Option<i64>>, PositionError> {
        let (seat, all) = (self.seat()?, self.numbers("scores", range.clone())?);
        let mut scores: Vec<Option<i64>> = (0..self.seats).map(|seat| all.as_ref().map(|all| all[seat])).collect();
        match (self.number("score", range)?, scores[seat]) {
            (Some(own), Some(listed)) if own != listed => {
                return Err(PositionError::at("score", &format!("is {own}, but `scores` gives seat {seat} {listed}")));
            }
            (own, listed) => scores[seat] = own.or(listed),
        }
        Ok(scores)
    }

    pub(super) fn asked_for(&self) -> Vec<String> {
        self.asked.borrow().clone()
    }

    pub(super) fn untaken(&self) -> impl Iterator<Item = &'a Entry> {
        self.position.0.iter().filter(|entry| !self.asked.borrow().contains(&entry.key))
    }
}
