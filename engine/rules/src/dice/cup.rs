//! The dice of one table: forced rolls first, then the seed's sequence.

use super::libc::Libc;
use super::{ChaCha, Generator};
use crate::text::quoted;

/// A roll that is given, and not drawn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ForcedRoll {
    /// A side, from 1.
    Side(u32),
    /// The lowest side that shows the face with this name.
    Face(String),
}

/// A forced roll that the die it fell to cannot show.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("forced roll number {} is {}", index + 1, match roll {
    ForcedRoll::Side(side) => format!("{side}, but the die rolled then has {sides} sides (a roll that picks the starter has one for each player, and a draw one for each item)"),
    ForcedRoll::Face(name) => format!("{}, but the die rolled then has no such face", quoted(name)),
})]
pub struct ImpossibleRoll {
    /// Its place among the forced rolls, from 0.
    pub index: usize,
    /// What was asked for.
    pub roll: ForcedRoll,
    /// The sides of the die.
    pub sides: u32,
}

#[derive(Debug, Clone)]
enum Sequence {
    ChaCha(Box<ChaCha>),
    Libc(Libc),
}

impl Sequence {
    fn new(generator: Generator, seed: u64) -> Self {
        match generator {
            Generator::ChaCha8 => Self::ChaCha(Box::new(ChaCha::new(seed))),
            Generator::Libc => Self::Libc(Libc::new(seed as u32)),
        }
    }
}

/// Rolls dice and remembers them.
#[derive(Debug, Clone)]
pub struct Cup {
    generator: Generator,
    sequence: Sequence,
    forced: Vec<ForcedRoll>,
    rolled: Vec<u32>,
}

impl Cup {
    /// A cup whose `seed` has passed [`Generator::check_seed`].
    pub fn new(generator: Generator, seed: u64, forced: Vec<ForcedRoll>) -> Self {
        Self { generator, sequence: Sequence::new(generator, seed), forced, rolled: Vec::new() }
    }

    /// Starts the sequence of another seed, for a game whose set-up asks for one.
    pub fn reseed(&mut self, seed: u64) {
        self.sequence = Sequence::new(self.generator, seed);
    }

    /// Rolls a die, giving 1 to `sides`. A one-sided die takes nothing and is not remembered.
    pub fn roll(&mut self, sides: u32, side_named: impl FnOnce(&str) -> Option<u32>) -> Result<u32, ImpossibleRoll> {
        if sides == 1 {
            return Ok(1);
        }
        let index = self.rolled.len();
        let side = match (self.forced.get(index), &mut self.sequence) {
            (Some(roll), _) => {
                let side = match roll {
                    ForcedRoll::Side(side) => Some(*side).filter(|side| (1..=sides).contains(side)),
                    ForcedRoll::Face(name) => side_named(name),
                };
                side.ok_or_else(|| ImpossibleRoll { index, roll: roll.clone(), sides })?
            }
            (None, Sequence::ChaCha(dice)) => dice.roll(sides),
            (None, Sequence::Libc(dice)) => dice.roll(sides),
        };
        self.rolled.push(side);
        Ok(side)
    }

    /// Whether the next roll is a forced one.
    pub fn has_forced_roll(&self) -> bool {
        self.rolled.len() < self.forced.len()
    }

    /// Makes this the next roll. Any others that were forced are dropped.
    pub fn force_next(&mut self, roll: ForcedRoll) {
        self.forced.resize(self.rolled.len(), ForcedRoll::Side(1));
        self.forced.push(roll);
    }

    /// Every roll so far.
    pub fn rolled(&self) -> &[u32] {
        &self.rolled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sequence_starts_from_its_beginning_after_the_forced_rolls() {
        let mut cup = Cup::new(Generator::ChaCha8, 42, [6, 5].map(ForcedRoll::Side).into());
        let rolls = [6, 1, 6, 6, 6].map(|sides| cup.roll(sides, |_| None).unwrap());
        assert_eq!(rolls, [6, 1, 5, 1, 3]);
        assert_eq!(cup.rolled(), [6, 5, 1, 3]);
    }

    #[test]
    fn a_side_that_the_die_lacks_is_refused() {
        let mut cup = Cup::new(Generator::Libc, 0, vec![ForcedRoll::Side(3)]);
        assert_eq!(cup.roll(2, |_| None), Err(ImpossibleRoll { index: 0, roll: ForcedRoll::Side(3), sides: 2 }));
    }
}
