//! The three families, and a game of any of them.

use std::sync::Arc;

use super::pigs::Pigs;
use super::tiles::Tiles;
use super::yahtzee::Yahtzee;
use super::{Game, Override, RulesError, Settings, Standard};
use crate::dice::Generator;

/// A standard game together with its variants.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    /// The Game of Tiles.
    Tiles,
    /// Yahtzee.
    Yahtzee,
    /// Pass the Pigs.
    Pigs,
}

impl Family {
    /// Every family, in the order that lists show them.
    pub const ALL: [Self; 3] = [Self::Tiles, Self::Yahtzee, Self::Pigs];

    /// The name of the family's standard game.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::Yahtzee => "yahtzee",
            Self::Pigs => "pigs",
        }
    }

    /// The family whose standard game has this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|family| family.name().eq_ignore_ascii_case(name))
    }
}

/// The finished tables of a game of any family. Cheap to clone.
#[derive(Debug, Clone)]
pub enum Rules {
    /// Tiles or a variant of it.
    Tiles(Arc<Tiles>),
    /// Yahtzee or a variant of it.
    Yahtzee(Arc<Yahtzee>),
    /// Pigs or a variant of it.
    Pigs(Arc<Pigs>),
}

/// Runs generic code on the `&Arc<impl Game>` inside a `&Rules`: `with_game!(rules, game => …)`.
macro_rules! with_game {
    ($rules:expr, $game:ident => $body:expr) => {
        match $rules {
            $crate::rules::Rules::Tiles($game) => $body,
            $crate::rules::Rules::Yahtzee($game) => $body,
            $crate::rules::Rules::Pigs($game) => $body,
        }
    };
}
pub(crate) use with_game;

impl Rules {
    /// A standard game, with some plain settings changed.
    pub fn standard(family: Family, overrides: &[Override]) -> Result<Self, RulesError> {
        fn settings<S: Settings>(overrides: &[Override]) -> Result<S, RulesError> {
            let mut settings = S::default();
            settings.apply(overrides)?;
            Ok(settings)
        }
        Ok(match family {
            Family::Tiles => Self::Tiles(Tiles::build(settings(overrides)?, &mut Standard)?.into()),
            Family::Yahtzee => Self::Yahtzee(Yahtzee::build(settings(overrides)?, &mut Standard)?.into()),
            Family::Pigs => Self::Pigs(Pigs::build(settings(overrides)?, &mut Standard)?.into()),
        })
    }

    /// The game's family.
    pub fn family(&self) -> Family {
        match self {
            Self::Tiles(_) => Family::Tiles,
            Self::Yahtzee(_) => Family::Yahtzee,
            Self::Pigs(_) => Family::Pigs,
        }
    }

    /// The generator used where none is named.
    pub fn default_generator(&self) -> Generator {
        match self {
            Self::Pigs(pigs) if !pigs.settings().hold => Generator::Libc,
            _ => Generator::ChaCha8,
        }
    }
}
