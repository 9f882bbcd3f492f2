//! Why a set of rules cannot be played.

use super::SettingError;
use crate::limits::NAME_CHARS;
use crate::text::quoted;

/// Rules that contradict themselves or pass a limit.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum RulesError {
    /// A plain setting was refused.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A name that could not be shown or typed.
    #[error("{} cannot be a name: {reason}", quoted(name))]
    BadName {
        /// The name.
        name: String,
        /// What a name must be like.
        reason: &'static str,
    },
    /// Two things that players must tell apart share a name.
    #[error("two {things} are named {}", quoted(name))]
    RepeatedName {
        /// What they are, in the plural.
        things: &'static str,
        /// The name.
        name: String,
    },
    /// A list that is too short or too long.
    #[error("a game has {least} to {most} {things}, and this one has {count}")]
    Count {
        /// What is counted, in the plural.
        things: &'static str,
        /// How many there are.
        count: u64,
        /// The fewest allowed.
        least: u64,
        /// The most allowed.
        most: u64,
    },
    /// No category has this name.
    #[error("there is no category {}{hint}", quoted(name))]
    UnknownCategory {
        /// The name.
        name: String,
        /// The nearest name, as the end of the message.
        hint: String,
    },
    /// A setting that depends on the Yahtzee category, which was removed.
    #[error("`{0}` needs the Yahtzee category: rename or replace it, but do not remove it")]
    NoYahtzeeCategory(&'static str),
    /// Several dice, and nothing that says what they are worth together.
    #[error("with more than one die, a script must set `rules.outcome` to say what a roll is worth")]
    NoOutcome,
    /// Nobody could ever win.
    #[error("no roll scores any points, so nobody could reach the target")]
    NothingScores,
}

/// Refuses a count outside `least..=most`.
pub(super) fn check_count(things: &'static str, count: u64, least: u64, most: u64) -> Result<(), RulesError> {
    if (least..=most).contains(&count) { Ok(()) } else { Err(RulesError::Count { things, count, least, most }) }
}

/// Checks the name of a player, a category or a face. The error says what a name must be like.
pub fn check_name(name: &str) -> Result<(), &'static str> {
    if name.is_empty() || name.chars().nth(NAME_CHARS).is_some() {
        Err("a name has 1 to 64 characters")
    } else if name.chars().any(|c| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')) {
        Err("a name has no control characters")
    } else if name.contains(char::REPLACEMENT_CHARACTER) {
        Err("a name is written in UTF-8")
    } else if name.trim() != name {
        Err("a name does not begin or end with a space")
    } else if name.starts_with('/') {
        Err("a name does not begin with '/'")
    } else {
        Ok(())
    }
}

/// Checks each of a list of names, and that no two are alike.
pub(super) fn check_names<'a>(
    things: &'static str,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<(), RulesError> {
    let mut seen = std::collections::HashSet::new();
    for name in names {
        check_name(name).map_err(|reason| RulesError::BadName { name: name.to_owned(), reason })?;
        if !seen.insert(name.to_lowercase()) {
            return Err(RulesError::RepeatedName { things, name: name.to_owned() });
        }
    }
    Ok(())
}
