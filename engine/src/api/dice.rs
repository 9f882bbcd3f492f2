//! Seeded dice.

use dicecup_rules::dice::ChaCha;

use super::Error;

/// Dice that give the same rolls for the same seed, in every release and on every machine.
///
/// They are those of `dicecup play --rng chacha8`.
#[derive(Debug, Clone)]
pub struct Dice(pub(super) ChaCha);

impl Dice {
    /// The dice of a seed.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self(ChaCha::new(seed))
    }

    /// A number from 1 to `sides`.
    ///
    /// # Errors
    ///
    /// If `sides` is 0.
    pub fn roll(&mut self, sides: u32) -> Result<u32, Error> {
        if sides == 0 { Err(Error::new("a die has at least one side")) } else { Ok(self.0.roll(sides)) }
    }
}
