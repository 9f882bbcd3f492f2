//! The Game of Tiles and its variants.

mod dialogue;
mod fields;
mod observed;
pub mod rules;
mod sketch;
mod solver;
#[cfg(test)]
mod tests;
mod variant;

use dicecup_rules::game::{Game, Settings as _, Standard};

use self::rules::{Settings, Tiles};
use crate::definition::{Family, StandardGame, Templates, Variants, shared};

/// What the catalog knows of Tiles.
pub const FAMILY: Family = Family {
    name: Tiles::FAMILY,
    standard: Some(StandardGame {
        description: "The Game of Tiles: roll two dice and cover tiles on a shared board.",
        build: |overrides| Ok(shared(Tiles::build(Settings::standard_with(overrides)?, &mut Standard)?)),
    }),
    scripting: Some(Variants::<Settings>::SCRIPTING),
    games: dicecup_bundled::TILES_VARIANTS,
    bots: &[],
    vocabulary: Some(&fields::VOCABULARY),
    templates: Some(Templates {
        bot: include_str!("templates/bot.rhai"),
        variant: include_str!("templates/variant.rhai"),
        game: None,
        setting_for_bots: None,
    }),
    #[cfg(test)]
    samples: tests::SAMPLES,
};
