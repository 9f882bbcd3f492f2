//! Yahtzee and its variants.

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

use self::rules::{Settings, Yahtzee};
use crate::definition::{Family, StandardGame, Templates, Variants, shared};

/// What the catalog knows of Yahtzee.
pub const FAMILY: Family = Family {
    name: Yahtzee::FAMILY,
    standard: Some(StandardGame {
        description: "Yahtzee: five dice, three rolls and thirteen categories.",
        build: |overrides| Ok(shared(Yahtzee::build(Settings::standard_with(overrides)?, &mut Standard)?)),
    }),
    scripting: Some(Variants::<Settings>::SCRIPTING),
    games: dicecup_bundled::YAHTZEE_VARIANTS,
    bots: dicecup_bundled::YAHTZEE_BOTS,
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
