//! Checks of the names and lists that a game is built from.

use super::RulesError;
use crate::limits::NAME_CHARS;

/// Refuses a count outside `least..=most`.
pub fn check_count(things: &'static str, count: u64, least: u64, most: u64) -> Result<(), RulesError> {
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
pub fn check_names<'a>(things: &'static str, names: impl IntoIterator<Item = &'a str>) -> Result<(), RulesError> {
    let mut seen = std::collections::HashSet::new();
    for name in names {
        check_name(name).map_err(|reason| RulesError::BadName { name: name.to_owned(), reason })?;
        if !seen.insert(name.to_lowercase()) {
            return Err(RulesError::RepeatedName { things, name: name.to_owned() });
        }
    }
    Ok(())
}
