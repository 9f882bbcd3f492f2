//! The `chacha8` generator: the dice on stream 0, and each seat's bot on a stream of its own.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// One stream of `ChaCha8` words, read as dice.
#[derive(Debug, Clone)]
pub struct ChaCha(ChaCha8Rng);

impl ChaCha {
    /// The dice for a seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// The generator of the bot in `seat`, which tells nothing about the dice.
    #[inline]
    pub fn for_seat(seed: u64, seat: usize) -> Self {
        let mut fresh = Self::new(seed);
        fresh.0.set_stream(seat as u64 + 1);
        fresh
    }

    /// The seeds of a run's games, from game number `first` on.
    pub fn game_seeds(run_seed: u64, first: u64) -> impl Iterator<Item = u64> {
        let mut words = Self::new(run_seed).0;
        words.set_word_pos(2 * u128::from(first));
        std::iter::repeat_with(move || words.next_u64())
    }

    /// Rolls a die, giving 1 to `sides`. A one-sided die draws nothing.
    #[inline]
    pub fn roll(&mut self, sides: u32) -> u32 {
        if sides <= 1 {
            return 1;
        }
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(sides);
            let low = product as u32;
            // The first test nearly always passes, and spares the division in the second.
            if low >= sides || low >= sides.wrapping_neg() % sides {
                return (product >> 32) as u32 + 1;
            }
        }
    }

    /// Picks an index with these chances, which add up to 1. One without a chance is never picked.
    pub fn weighted(&mut self, chances: &[f64]) -> usize {
        let mut left = (f64::from(self.0.next_u32()) + 0.5) / (f64::from(u32::MAX) + 1.0);
        let passes = |chance: &f64| {
            left -= chance;
            left < 0.0
        };
        chances.iter().position(passes).or_else(|| chances.iter().rposition(|&chance| chance > 0.0)).unwrap_or(0)
    }

    /// Picks an index below `count` by rolling a die with a side per item.
    #[inline]
    pub fn index(&mut self, count: usize) -> usize {
        self.roll(count as u32) as usize - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn twelve(mut dice: ChaCha, sides: u32) -> Vec<u32> {
        (0..12).map(|_| dice.roll(sides)).collect()
    }

    #[test]
    fn the_dice_for_a_seed_are_fixed() {
        assert_eq!(twelve(ChaCha::new(42), 6), [1, 3, 1, 2, 3, 3, 4, 3, 4, 5, 1, 1]);
        assert_eq!(twelve(ChaCha::new(0), 6), [2, 6, 6, 4, 5, 2, 4, 1, 3, 2, 3, 1]);
    }

    #[test]
    fn a_one_sided_die_draws_nothing() {
        let mut dice = ChaCha::new(42);
        assert_eq!(dice.roll(1), 1);
        assert_eq!(twelve(dice, 6), twelve(ChaCha::new(42), 6));
    }

    #[test]
    fn biased_words_are_drawn_again() {
        // With this many sides a quarter of all words would be biased.
        let sides = 3 << 30;
        let mut words = ChaCha::new(9).0;
        let products = std::iter::repeat_with(|| u64::from(words.next_u32()) * u64::from(sides));
        let fair = products.filter(|m| m % (1 << 32) >= (1 << 32) % u64::from(sides));
        let expected: Vec<u32> = fair.map(|m| (m >> 32) as u32 + 1).take(12).collect();
        assert_eq!(twelve(ChaCha::new(9), sides), expected);
    }

    #[test]
    fn each_seat_has_a_stream_of_its_own() {
        let streams = [ChaCha::new(5), ChaCha::for_seat(5, 0), ChaCha::for_seat(5, 1)];
        let [dice, first, second] = streams.map(|stream| twelve(stream, 1000));
        assert!(dice != first && dice != second && first != second);
    }

    #[test]
    fn game_seeds_can_start_anywhere() {
        let mut words = ChaCha::new(3).0;
        let all: Vec<u64> = (0..100).map(|_| words.next_u64()).collect();
        assert_eq!(ChaCha::game_seeds(3, 37).take(63).collect::<Vec<_>>(), all[37..]);
    }
}
