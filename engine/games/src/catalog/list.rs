//! The only list of games, and of the bots that play them all.

use dicecup_bundled::{Bundled, GENERAL_BOTS, QUICKLY_SOLVED, TOO_LARGE};
use dicecup_script::Source;

use crate::definition::Family;
use crate::games;

/// Every family of games, in the order that lists show them.
pub const FAMILIES: &[Family] = &[
    games::tiles::FAMILY,
    games::yahtzee::FAMILY,
    games::pigs::FAMILY,
    games::own::FAMILY,
    #[cfg(test)]
    games::golf::FAMILY,
];

/// The bot that plays every game well.
pub const EXPERT: &str = "expert";

/// A bundled game or bot.
#[derive(Debug, Clone)]
pub struct Entry {
    /// What users call it.
    pub name: &'static str,
    /// One line about it.
    pub description: String,
}

/// The bundled games, standard ones first.
pub fn games() -> Vec<Entry> {
    let standard = |family: &Family| {
        Some(Entry { name: family.name, description: family.standard.as_ref()?.description.to_owned() })
    };
    FAMILIES.iter().filter_map(standard).chain(FAMILIES.iter().flat_map(|family| family.games).map(entry)).collect()
}

/// The bundled bots, native ones first.
pub fn bots() -> Vec<Entry> {
    let native = [
        ("random", "Picks any legal move, each as likely as the next."),
        ("optimal", "Plays the exact best move, as `dicecup solve` computes it."),
        (EXPERT, "Plays any game well: it solves a small one, and learns a large one."),
    ];
    let native = native.map(|(name, description)| Entry { name, description: description.to_owned() });
    native.into_iter().chain(scripted_bots().map(|(_, script)| entry(script))).collect()
}

/// The bundled bots that are scripts, each with the only family that it plays, if there is one.
pub fn scripted_bots() -> impl Iterator<Item = (Option<&'static str>, &'static Bundled)> {
    let of_families = FAMILIES.iter().flat_map(|family| family.bots.iter().map(|script| (Some(family.name), script)));
    GENERAL_BOTS.iter().map(|script| (None, script)).chain(of_families)
}

/// What is known beforehand of solving an own game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Solving {
    /// It takes a moment.
    Quick,
    /// It may take minutes, or be refused.
    Unknown,
    /// It is refused, though only once the solver has tried.
    TooLarge,
}

/// What is known of the game with this name.
pub fn solving(name: &str) -> Solving {
    let is_among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    match () {
        () if is_among(QUICKLY_SOLVED) => Solving::Quick,
        () if is_among(TOO_LARGE) => Solving::TooLarge,
        () => Solving::Unknown,
    }
}

/// The family with this name, in any letter case.
pub fn family(name: &str) -> Option<&'static Family> {
    FAMILIES.iter().find(|family| family.name.eq_ignore_ascii_case(name))
}

fn entry(script: &Bundled) -> Entry {
    Entry { name: script.name, description: Source::new(script.name, script.text).description() }
}
