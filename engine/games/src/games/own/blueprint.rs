//! What a script's top level says about its game.

use std::ops::RangeInclusive;
use std::sync::Arc;

use dicecup_rules::game::{Datum, ListedSetting, Ranking, Rewording, SettingValue};

use super::slots::Layout;
use crate::sketch::Paint;

/// The step with which each turn begins.
pub const TURN: &str = "turn";
/// The step that runs once, first, if there is one.
pub const SETUP: &str = "setup";

/// The most sides of a die.
pub const MAX_SIDES: u32 = 1_000_000;
/// How far from 0 a score, or an option's points, may be.
pub const MAX_SCORE: i64 = 1_000_000_000_000;

/// A die that the script has named.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct NamedDie {
    pub name: String,
    /// Each distinct face, in the order of first mention.
    pub faces: Vec<Datum>,
    /// By side, its face's place in `faces`.
    pub sides: Vec<u32>,
    /// How the board draws it, with a symbol for some faces.
    pub paint: Paint,
    pub symbols: Vec<(Datum, String)>,
}

/// An own game without its steps' code. Threads share it.
#[derive(Debug, Clone, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Blueprint {
    pub seats: RangeInclusive<usize>,
    pub settings: Vec<ListedSetting>,
    pub layout: Layout,
    pub dice: Vec<Arc<NamedDie>>,
    pub rounds: Option<u32>,
    pub ranking: Ranking,
    pub teams: Option<usize>,
    /// Whether a seat may see less than all.
    pub has_secrets: bool,
    /// The place of `screen`, if the script has one that is no helper of its steps.
    pub screen: Option<usize>,
    /// The names that `note` is given as they stand in the script, if it is called.
    pub note_names: Option<Vec<String>>,
    /// Whether the order of an option's items counts.
    pub is_ordered: bool,
    pub help: String,
    pub rewording: Rewording,
    /// The script's named functions, each with its number of parameters. A step is a place in this list.
    pub functions: Vec<(String, usize)>,
    /// Whether the script calls `win` or `lose` anywhere.
    pub names_winners: bool,
    /// Whether the word `ask` is anywhere in the script.
    pub may_ask: bool,
    /// Whether its steps may read the round.
    pub reads_round: bool,
    /// The words that a die or a draw may show.
    pub face_names: Vec<String>,
}

impl Blueprint {
    /// The place of the function with this name and so many parameters.
    pub fn function(&self, name: &str, parameters: usize) -> Option<usize> {
        self.functions.iter().position(|(known, count)| known == name && *count == parameters)
    }

    /// The name of a step.
    pub fn name_of(&self, step: usize) -> &str {
        &self.functions[step].0
    }

    /// The value of a setting.
    pub fn setting(&self, name: &str) -> Option<Datum> {
        self.settings.iter().find(|setting| setting.name == name).map(|setting| datum_of(&setting.value))
    }
}

/// A setting's value as scripts see it.
pub fn datum_of(value: &SettingValue) -> Datum {
    match value {
        SettingValue::Number(number) => Datum::Number(*number),
        SettingValue::Word(word) => Datum::Word(word.as_str().into()),
        SettingValue::Flag(flag) => Datum::Flag(*flag),
    }
}
