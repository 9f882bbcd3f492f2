//! The dice of one `roll`, or the items of one `draw`.
//!
//! While they land, a position keeps a number for each: for a die, the place of its face among the
//! die's distinct faces; for an item, its place in the array.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use dicecup_rules::game::{self, Datum, Face, ThrowKind};

use super::blueprint::NamedDie;

/// One kind of die.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Die {
    /// Its faces are 1 to this.
    Numbered(u32),
    Named(Arc<NamedDie>),
}

impl Die {
    #[inline]
    pub fn sides(&self) -> u32 {
        match self {
            Self::Numbered(sides) => *sides,
            Self::Named(die) => die.sides.len() as u32,
        }
    }

    /// The place of the face that a side shows.
    #[inline]
    pub fn place_of(&self, side: u32) -> u32 {
        match self {
            Self::Numbered(_) => side - 1,
            Self::Named(die) => die.sides[side as usize - 1],
        }
    }

    fn described(&self) -> game::Die {
        match self {
            Self::Numbered(sides) => game::Die::numbered(*sides),
            Self::Named(die) => die.described(&[]),
        }
    }
}

/// At least one die or item.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Throw {
    Roll {
        dice: Vec<Die>,
        are_alike: bool,
    },
    /// A bag is like one die that loses each side as it comes up.
    Draw {
        bag: NamedDie,
        count: usize,
    },
}

impl NamedDie {
    /// A die with these faces, one on each side.
    pub fn new(name: &str, all: &[Datum]) -> Self {
        let mut places = IndexSet::<&Datum, FxBuildHasher>::default();
        let sides = all.iter().map(|face| places.insert_full(face).0 as u32).collect();
        let (paint, symbols) = Default::default();
        Self { name: name.to_owned(), faces: places.into_iter().cloned().collect(), sides, paint, symbols }
    }

    /// The die that is left once the sides at these places, ascending, are taken.
    fn described(&self, taken: &[u32]) -> game::Die {
        let mut faces = IndexMap::<u32, Face, FxBuildHasher>::default();
        let left = self.sides.iter().zip(0..).filter(|(_, at)| taken.binary_search(at).is_err());
        for ((&place, _), side) in left.zip(1..) {
            let first = || Face { name: self.faces[place as usize].typed(), side, weight: 0 };
            faces.entry(place).or_insert_with(first).weight += 1;
        }
        let sides = (self.sides.len() - taken.len()) as u32;
        game::Die { name: self.name.clone(), sides, faces: faces.into_values().collect() }
    }
}

/// The places are kept ascending, so that each item taken from before this one moves it on by one.
#[inline(never)]
fn take_item(taken: &mut Vec<u32>, side: u32) {
    let place = taken.iter().fold(side - 1, |place, &taken| place + u32::from(taken <= place));
    taken.insert(taken.partition_point(|&taken| taken < place), place);
}

impl Throw {
    pub fn roll(dice: Vec<Die>) -> Self {
        Self::Roll { are_alike: dice.iter().all(|die| *die == dice[0]), dice }
    }

    /// How many dice or items.
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Roll { dice, .. } => dice.len(),
            Self::Draw { count, .. } => *count,
        }
    }

    /// The sides of the next die, after so many have landed.
    #[inline]
    pub fn sides(&self, landed: usize) -> u32 {
        match self {
            Self::Roll { dice, .. } => dice[landed].sides(),
            Self::Draw { bag, .. } => (bag.sides.len() - landed) as u32,
        }
    }

    /// Adds the next die.
    #[inline]
    pub fn land(&self, landed: &mut Vec<u32>, side: u32) {
        match self {
            Self::Roll { dice, .. } => landed.push(dice[landed.len()].place_of(side)),
            Self::Draw { .. } => take_item(landed, side),
        }
    }

    /// Once all have landed, forgets their order: each number becomes a face's place, as the step gets them.
    #[inline]
    pub fn settle(&self, landed: &mut [u32]) {
        match self {
            Self::Roll { are_alike: true, .. } => landed.sort_unstable(),
            Self::Roll { dice, .. } => {
                let count = landed.len();
                for (a, b) in (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))) {
                    if landed[b] < landed[a] && dice[a] == dice[b] {
                        landed.swap(a, b);
                    }
                }
            }
            Self::Draw { bag, .. } => {
                for item in &mut *landed {
                    *item = bag.sides[*item as usize];
                }
                landed.sort_unstable();
            }
        }
    }

    /// A value that differs for any two settled results: one number, where it is large enough.
    #[inline]
    pub fn key(&self, settled: &[u32]) -> Datum {
        let radix = |at: usize| self.sides(if matches!(self, Self::Draw { .. }) { 0 } else { at });
        let digit =
            |key: i64, (at, &place): (usize, &u32)| key.checked_mul(radix(at).into())?.checked_add(place.into());
        settled
            .iter()
            .enumerate()
            .try_fold(0, digit)
            .map_or_else(|| Datum::numbers(settled.iter().copied()), Datum::Number)
    }

    /// Shows `look` the face on which one of the dice or items has settled.
    #[inline]
    pub fn with_face<T>(&self, at: usize, place: u32, look: impl FnOnce(&Datum) -> T) -> T {
        match self {
            Self::Roll { dice, .. } => match &dice[at] {
                Die::Numbered(_) => look(&Datum::Number(i64::from(place) + 1)),
                Die::Named(die) => look(&die.faces[place as usize]),
            },
            Self::Draw { bag, .. } => look(&bag.faces[place as usize]),
        }
    }

    /// What the step gets.
    pub fn faces(&self, settled: &[u32]) -> Datum {
        Datum::List(settled.iter().enumerate().map(|(at, &place)| self.with_face(at, place, Datum::clone)).collect())
    }

    /// The reverse of [`Throw::faces`], if it can show these.
    pub fn settled_on(&self, faces: &[Datum]) -> Option<Vec<u32>> {
        let among = |die: &NamedDie, face: &Datum| Some(die.faces.iter().position(|known| known == face)? as u32);
        let place = |(at, face): (usize, &Datum)| match self {
            Self::Roll { dice, .. } => match &dice[at] {
                Die::Numbered(sides) => {
                    u32::try_from(face.as_number()?.checked_sub(1)?).ok().filter(|place| place < sides)
                }
                Die::Named(die) => among(die, face),
            },
            Self::Draw { bag, .. } => {
                let taken = faces.iter().filter(|other| *other == face).count();
                among(bag, face).filter(|place| bag.sides.iter().filter(|side| *side == place).count() >= taken)
            }
        };
        (faces.len() == self.len()).then(|| faces.iter().enumerate().map(place).collect())?
    }

    /// What has yet to land.
    pub fn rest_after(&self, landed: &[u32]) -> game::Throw {
        let count = self.len() - landed.len();
        match self {
            Self::Roll { dice, are_alike: true } => game::Throw::of(ThrowKind::Alike, dice[0].described(), count),
            Self::Roll { dice, .. } => {
                let dice = dice[landed.len()..].iter().map(|die| die.described().into()).collect();
                game::Throw { kind: ThrowKind::Mixed, dice }
            }
            Self::Draw { bag, .. } => game::Throw::of(ThrowKind::Draw, bag.described(landed), count),
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Roll { dice, .. } => dice.capacity() * size_of::<Die>(),
            Self::Draw { bag, .. } => 4 * bag.sides.capacity() + bag.faces.iter().map(Datum::bytes).sum::<usize>(),
        }
    }
}
