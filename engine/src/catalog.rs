//! Turns the names and paths that users give into games and bots.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::bot::Recipe;
use crate::rules::{Family, Override, Rules, RulesError};
use crate::script::{Options, ScriptError, Source, load_variant};
use crate::text::{did_you_mean, quoted};

/// A bundled game or bot.
#[derive(Debug, Clone)]
pub struct Entry {
    /// What users call it.
    pub name: &'static str,
    /// One line about it.
    pub description: String,
}

/// A game or bot that cannot be had.
#[derive(Debug, thiserror::Error)]
pub enum CatalogError {
    /// No game has this name.
    #[error("there is no game {}{} (`dicecup list` shows them; a script's path ends in .rhai)", quoted(.0), did_you_mean(.0, games().iter().map(|game| game.name)))]
    UnknownGame(String),
    /// No bot has this name.
    #[error("there is no bot {}{} (`dicecup list` shows them; a script's path ends in .rhai)", quoted(.0), did_you_mean(.0, bots().iter().map(|bot| bot.name)))]
    UnknownBot(String),
    /// The settings make no game.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// A script is at fault.
    #[error(transparent)]
    Script(#[from] ScriptError),
}

impl CatalogError {
    /// The setting from `--set` or `set` that was refused, if that is the cause.
    pub fn refused_setting(&self) -> Option<&str> {
        match self {
            Self::Rules(RulesError::Setting(error)) | Self::Script(ScriptError::Override(error)) => Some(error.name()),
            _ => None,
        }
    }

    /// Whether nothing has the name or path. At a name prompt that is only a wrong input.
    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::UnknownGame(_) | Self::UnknownBot(_))
    }
}

/// The bundled games, standard ones first.
pub fn games() -> Vec<Entry> {
    let standard = |family: Family| Entry {
        name: family.name(),
        description: match family {
            Family::Tiles => "The Game of Tiles: roll two dice and cover tiles on a shared board.",
            Family::Yahtzee => "Yahtzee: five dice, three rolls and thirteen categories.",
            Family::Pigs => "Pass the Pigs as a C course sets it: no decisions, first to 100.",
        }
        .to_owned(),
    };
    Family::ALL.map(standard).into()
}

/// The bundled bots, native ones first.
pub fn bots() -> Vec<Entry> {
    vec![Entry { name: "random", description: "Picks any legal move, each as likely as the next.".to_owned() }]
}

/// Finds games and bots for one run, and builds each game's tables once. Threads share it.
#[derive(Default)]
pub struct Catalog {
    options: Options,
    built: Mutex<HashMap<(Family, Vec<Override>), Rules>>,
}

impl Catalog {
    /// The game with this name, or at this path from `folder`.
    pub fn game(&self, name: &str, _folder: &Path, overrides: &[Override]) -> Result<Rules, CatalogError> {
        let family = Family::named(name).ok_or_else(|| CatalogError::UnknownGame(name.to_owned()))?;
        let built = || self.built.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (family, overrides.to_vec());
        if let Some(rules) = built().get(&key) {
            return Ok(rules.clone());
        }
        let rules = Rules::standard(family, overrides)?;
        Ok(built().entry(key).or_insert(rules).clone())
    }

    /// The variant whose source a transcript holds.
    pub fn embedded_game(&self, source: &str, overrides: &[Override]) -> Result<Rules, CatalogError> {
        Ok(load_variant(&Source::new("script", source), overrides, &self.options)?)
    }

    /// The bot with this name, or at this path from `folder`.
    pub fn bot(&self, name: &str, _folder: &Path) -> Result<Recipe, CatalogError> {
        if name.eq_ignore_ascii_case("random") {
            Ok(Recipe::Random)
        } else {
            Err(CatalogError::UnknownBot(name.to_owned()))
        }
    }
}
