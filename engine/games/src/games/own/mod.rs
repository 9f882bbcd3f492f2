//! Own games: games whose rules are written wholly in Rhai.
//!
//! A script's top level fills in a [`blueprint`]. Its steps are functions that read and write fields
//! and return what happens next, which together is an [`effect`]. The [`script`] module runs them, the
//! [`tree`] remembers what they did, and [`advance`] strings effects together into a game.
//! The [`solver`] follows all of them at once. A game with [`secrets`] keeps a [`log`] of who saw what, and has an
//! [`equilibrium`] for its solution.

mod advance;
mod blueprint;
mod dialogue;
mod effect;
mod ending;
mod equilibrium;
mod event;
mod fields;
mod hand;
mod load;
mod log;
mod names;
mod observed;
mod paint;
mod position;
mod question;
mod rules;
mod script;
mod secrets;
mod sketch;
mod slots;
mod solver;
mod state;
mod steps;
mod template;
#[cfg(test)]
mod tests;
mod throw;
mod tree;

use dicecup_rules::game::Game;

use self::rules::OwnGame;
use crate::definition::{Family, Scripting, Templates};

/// What the catalog knows of own games.
pub const FAMILY: Family = Family {
    name: OwnGame::FAMILY,
    standard: None,
    scripting: Some(Scripting { register: load::register, draft: None, finish: load::finish }),
    games: dicecup_bundled::OWN_GAMES,
    bots: &[],
    vocabulary: Some(&fields::VOCABULARY),
    templates: Some(Templates {
        bot: include_str!("templates/bot.rhai"),
        variant: include_str!("templates/variant.rhai"),
        game: Some(include_str!("templates/game.rhai")),
        setting_for_bots: None,
    }),
    #[cfg(test)]
    samples: tests::SAMPLES,
};
