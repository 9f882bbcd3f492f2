//! Numbers every unordered handful of dice, so that rules and solvers are lookups in flat tables.

use std::collections::HashMap;
use std::ops::Range;

/// A handful of dice, as its number in a [`Multisets`]: by length, then by faces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Multiset(u16);

impl Multiset {
    /// No dice.
    pub const EMPTY: Self = Self(0);

    /// The handful with this number.
    #[inline]
    pub fn at(index: usize) -> Self {
        Self(index as u16)
    }

    /// Its number.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Every handful of up to some number of dice, with faces from 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Multisets {
    sides: usize,
    faces: Vec<Box<[u8]>>,
    /// Where each length begins, and at last the total.
    starts: Vec<usize>,
    /// For each handful that has room, and each face, the handful with that die added.
    with_die: Vec<Multiset>,
}

impl Multisets {
    /// All handfuls of 0 to `dice` dice. The limits on dice and sides keep them under 65,536.
    pub fn new(dice: usize, sides: usize) -> Self {
        let mut faces: Vec<Box<[u8]>> = vec![Box::default()];
        let mut starts = vec![0, 1];
        for length in 0..dice {
            for shorter in starts[length]..starts[length + 1] {
                for face in faces[shorter].last().copied().unwrap_or(1)..=sides as u8 {
                    faces.push([&faces[shorter][..], &[face]].concat().into());
                }
            }
            starts.push(faces.len());
        }
        let numbers: HashMap<&[u8], usize> = faces.iter().map(|faces| &faces[..]).zip(0..).collect();
        let mut with_die = Vec::with_capacity(starts[dice] * sides);
        for shorter in &faces[..starts[dice]] {
            for face in 1..=sides as u8 {
                let mut longer = [&shorter[..], &[face]].concat();
                longer.sort_unstable();
                with_die.push(Multiset::at(numbers[&longer[..]]));
            }
        }
        Self { sides, faces, starts, with_die }
    }

    /// How many handfuls of exactly `dice` dice there are, without listing them.
    pub fn count_of(dice: usize, sides: usize) -> usize {
        (0..dice).fold(1, |count, i| count * (sides + i) / (i + 1))
    }

    /// How many handfuls there are of all lengths.
    pub fn count(&self) -> usize {
        self.faces.len()
    }

    /// The numbers of the handfuls of exactly `length` dice.
    #[inline]
    pub fn range(&self, length: usize) -> Range<usize> {
        self.starts[length]..self.starts[length + 1]
    }

    /// The handfuls of exactly `length` dice.
    pub fn of_length(&self, length: usize) -> impl Iterator<Item = Multiset> + use<> {
        self.range(length).map(Multiset::at)
    }

    /// A handful's faces, ascending.
    #[inline]
    pub fn faces(&self, handful: Multiset) -> &[u8] {
        &self.faces[handful.index()]
    }

    /// A handful that has room, with one more die.
    #[inline]
    pub fn with_die(&self, handful: Multiset, face: u8) -> Multiset {
        self.with_die[handful.index() * self.sides + usize::from(face) - 1]
    }

    /// The handful with these faces in any order, unless they are too many or not on the die.
    pub fn find(&self, faces: &[u8]) -> Option<Multiset> {
        let fits =
            faces.len() + 2 <= self.starts.len() && faces.iter().all(|&face| (1..=self.sides).contains(&face.into()));
        fits.then(|| faces.iter().fold(Multiset::EMPTY, |handful, &face| self.with_die(handful, face)))
    }

    /// The chance of each handful when that many dice are rolled, given each face's chance.
    pub fn chances(&self, face_chances: &[f64]) -> Vec<f64> {
        let mut chances = vec![0.0; self.count()];
        chances[0] = 1.0;
        for (shorter, longer) in self.with_die.chunks(self.sides).enumerate() {
            for (handful, chance) in longer.iter().zip(face_chances) {
                chances[handful.index()] += chances[shorter] * chance;
            }
        }
        chances
    }
}

/// The most consecutive numbers among sorted ones, repeats aside.
pub fn longest_run(sorted: impl IntoIterator<Item = i64>) -> usize {
    let (mut longest, mut run, mut previous) = (0, 0, None);
    for number in sorted {
        if previous != Some(number) {
            run = if previous.is_some_and(|previous| previous + 1 == number) { run + 1 } else { 1 };
        }
        longest = longest.max(run);
        previous = Some(number);
    }
    longest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn handfuls_are_ordered_by_length_then_faces() {
        let sets = Multisets::new(2, 2);
        let all: Vec<&[u8]> = (0..sets.count()).map(|i| sets.faces(Multiset::at(i))).collect();
        assert_eq!(all, [&[][..], &[1], &[2], &[1, 1], &[1, 2], &[2, 2]]);
        assert_eq!(sets.chances(&[0.5, 0.5])[3..], [0.25, 0.5, 0.25]);
    }

    #[test]
    fn five_dice_make_252_hands() {
        let sets = Multisets::new(5, 6);
        assert_eq!((sets.range(5).len(), Multisets::count_of(5, 6)), (252, 252));
        assert_eq!(sets.faces(sets.find(&[6, 1, 3]).unwrap()), [1, 3, 6]);
        assert_eq!([sets.find(&[7]), sets.find(&[0]), sets.find(&[1; 6])], [None; 3]);
    }
}
