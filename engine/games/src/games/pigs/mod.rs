//! Pass the Pigs and its variants.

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

use self::rules::{Pigs, Settings};
use crate::definition::{Family, StandardGame, Templates, Variants, shared};

/// What the catalog knows of Pigs.
pub const FAMILY: Family = Family {
    name: Pigs::FAMILY,
    standard: Some(StandardGame {
        description: "Pass the Pigs: one pig, no decisions, and the first to 100 wins.",
        build: |overrides| Ok(shared(Pigs::build(Settings::standard_with(overrides)?, &mut Standard)?)),
    }),
    scripting: Some(Variants::<Settings>::SCRIPTING),
    games: dicecup_bundled::PIGS_VARIANTS,
    bots: dicecup_bundled::PIGS_BOTS,
    vocabulary: Some(&fields::VOCABULARY),
    templates: Some(Templates {
        bot: include_str!("templates/bot.rhai"),
        variant: include_str!("templates/variant.rhai"),
        game: None,
        setting_for_bots: Some("hold=true"),
    }),
    #[cfg(test)]
    samples: tests::SAMPLES,
};
