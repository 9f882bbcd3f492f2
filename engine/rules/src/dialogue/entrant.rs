//! Who sits at a table, as a name prompt or `players` gives them.

use std::collections::HashMap;

use super::typed::trimmed;
use crate::game::check_name;
use crate::limits::NAME_CHARS;
use crate::text::shortened;

const BOT_PREFIX: &str = "bot:";
const SCRIPT_SUFFIX: &str = ".rhai";
const TRAINED_SUFFIX: &str = ".bot";

/// A person or a bot.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Entrant {
    /// A person, by name.
    Person(String),
    /// A bot, by its name or its script's path.
    Bot(String),
}

/// Whether a game's or bot's name is the path of a script.
pub fn is_script_path(name: &str) -> bool {
    stem(name, SCRIPT_SUFFIX).is_some()
}

/// Whether a bot's name is the path of a file that `train` writes.
pub fn is_trained_path(name: &str) -> bool {
    stem(name, TRAINED_SUFFIX).is_some()
}

/// Whether it is the path of either.
pub fn is_bot_path(name: &str) -> bool {
    bot_stem(name).is_some()
}

/// A bot's name or path, and the `@NAME=VALUE` parameters after it.
pub fn split_parameters(bot: &str) -> (&str, &str) {
    let starts = || bot.match_indices('@').map(|(at, _)| at);
    let after_path = starts().find(|&at| is_bot_path(&bot[..at]));
    let after_name = || starts().next().filter(|&at| at > 0 && !is_bot_path(bot));
    bot.split_at(after_path.or_else(after_name).unwrap_or(bot.len()))
}

/// Whether a bot is named by the path of its file, with or without parameters.
pub fn is_bot_in_file(bot: &str) -> bool {
    is_bot_path(bot) || is_bot_path(split_parameters(bot).0)
}

fn bot_stem(path: &str) -> Option<&str> {
    stem(path, SCRIPT_SUFFIX).or_else(|| stem(path, TRAINED_SUFFIX))
}

fn stem<'a>(path: &'a str, wanted: &str) -> Option<&'a str> {
    let (rest, suffix) = path.split_at_checked(path.len().checked_sub(wanted.len())?)?;
    rest.rsplit(['/', '\\']).next().filter(|_| suffix.eq_ignore_ascii_case(wanted))
}

impl Entrant {
    /// Reads a name, or `bot:NAME`. The error says what a name must be like.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text = trimmed(text);
        let entrant = match text.split_at_checked(BOT_PREFIX.len()) {
            Some((prefix, bot)) if prefix.eq_ignore_ascii_case(BOT_PREFIX) => Self::Bot(trimmed(bot).to_owned()),
            _ => Self::Person(text.to_owned()),
        };
        check_name(&entrant.shown_name())?;
        Ok(entrant)
    }

    /// The name that the table knows them by: for a bot, its bare name with any parameters.
    pub fn shown_name(&self) -> String {
        match self {
            Self::Person(name) => name.clone(),
            Self::Bot(bot) => {
                let (name, parameters) = if is_bot_path(bot) { (bot.as_str(), "") } else { split_parameters(bot) };
                let name = bot_stem(name).map_or_else(|| name.to_lowercase(), str::to_owned);
                if parameters.is_empty() { name } else { shortened(&(name + parameters), NAME_CHARS - 1).into_owned() }
            }
        }
    }
}

impl std::fmt::Display for Entrant {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Person(name) => f.write_str(name),
            Self::Bot(bot) => write!(f, "{BOT_PREFIX}{bot}"),
        }
    }
}

/// The names at a table, repeated ones numbered: `Ann`, `Ann 2`.
pub fn table_names<'a>(entrants: impl IntoIterator<Item = &'a Entrant>) -> Vec<String> {
    // For each name in use, the last number given to a repeat of it.
    let mut taken: HashMap<String, usize> = HashMap::new();
    let unique = |entrant: &Entrant| {
        let name = entrant.shown_name();
        let key = name.to_lowercase();
        let mut number = taken.get(&key).copied().unwrap_or(1);
        let mut unique = name.clone();
        while taken.contains_key(&unique.to_lowercase()) {
            number += 1;
            unique = format!("{name} {number}");
        }
        taken.insert(unique.to_lowercase(), 1);
        taken.insert(key, number);
        unique
    };
    entrants.into_iter().map(unique).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(typed: &[&str]) -> Vec<String> {
        table_names(&typed.iter().map(|name| Entrant::parse(name).unwrap()).collect::<Vec<_>>())
    }

    #[test]
    fn repeated_names_are_numbered_without_a_clash() {
        assert_eq!(names(&["Ann", "Ann 2", "ann", "Ann", "Ann 3"]), ["Ann", "Ann 2", "ann 3", "Ann 4", "Ann 3 2"]);
    }

    #[test]
    fn a_bot_is_shown_under_its_bare_name() {
        assert_eq!(names(&["BOT: Greedy", "bot:my bots/Max.RHAI", "\u{feff}Zoë\r"]), ["greedy", "Max", "Zoë"]);
    }

    #[test]
    fn names_that_could_not_be_shown_are_refused() {
        for name in ["", "bot:", "/undo", "a\x1b[2J", "a\tb", &"é".repeat(65)] {
            assert!(Entrant::parse(name).is_err(), "{name:?}");
        }
        assert!(Entrant::parse(&"é".repeat(64)).is_ok());
    }
}
