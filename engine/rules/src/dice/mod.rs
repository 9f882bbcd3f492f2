//! Seeded and forced rolls. The sequence for a seed never changes, so nothing here may use
//! `rand`'s distributions, whose values are free to differ between its versions.

mod chacha;
mod cup;
mod libc;

use std::fmt;
use std::str::FromStr;

pub use chacha::ChaCha;
pub use cup::{Cup, ForcedRoll, ImpossibleRoll};

use crate::text::quoted;

/// The generators that a game's dice can come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Generator {
    /// `ChaCha` with 8 rounds.
    ChaCha8,
    /// glibc's `random()`.
    Libc,
}

/// A generator or seed that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum DiceError {
    /// No generator has this name.
    #[error("unknown generator {}; use `chacha8` or `libc`", quoted(.0))]
    UnknownGenerator(String),
    /// `libc` takes 32 bits.
    #[error("the seed {0} is too large for `libc`, which takes 0 to 4294967295; `chacha8` takes it")]
    SeedTooLarge(u64),
}

impl Generator {
    /// Refuses a seed that this generator cannot take.
    pub fn check_seed(self, seed: u64) -> Result<(), DiceError> {
        match self {
            Self::Libc if seed > u32::MAX.into() => Err(DiceError::SeedTooLarge(seed)),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ChaCha8 => "chacha8",
            Self::Libc => "libc",
        })
    }
}

impl FromStr for Generator {
    type Err = DiceError;

    fn from_str(name: &str) -> Result<Self, DiceError> {
        [Self::ChaCha8, Self::Libc]
            .into_iter()
            .find(|generator| generator.to_string().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| DiceError::UnknownGenerator(name.to_owned()))
    }
}

/// A seed of 32 bits from the system, for a game that was given none.
pub fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}
