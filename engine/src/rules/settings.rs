//! Plain settings: numbers, words and booleans. One table per family serves scripts, `--set`,
//! transcripts and `dicecup list`.

use std::fmt;
use std::str::FromStr;

use crate::text::{and_list, grouped, nearest, or_list, quoted};

/// A setting's value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    /// A whole number.
    Number(i64),
    /// One of a few words.
    Word(String),
    /// `true` or `false`.
    Flag(bool),
}

impl Value {
    /// Reads a value as it is typed after `--set name=`.
    fn parse(text: &str) -> Self {
        let word = text.trim().to_lowercase();
        match (word.parse(), word.parse()) {
            (Ok(number), _) => Self::Number(number),
            (_, Ok(flag)) => Self::Flag(flag),
            _ => Self::Word(text.trim().to_owned()),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
        }
    }
}

/// The values that a setting takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A whole number between these two, inclusive.
    Number(u32, u32),
    /// One of these words.
    Word(&'static [&'static str]),
    /// `true` or `false`.
    Flag,
}

impl Kind {
    /// The value as a table stores it: the number, the word's place, or 0 and 1.
    fn encode(self, value: &Value) -> Option<u32> {
        match (self, value) {
            (Self::Number(least, most), Value::Number(number)) => {
                u32::try_from(*number).ok().filter(|number| (least..=most).contains(number))
            }
            (Self::Word(words), Value::Word(word)) => {
                words.iter().position(|known| known.eq_ignore_ascii_case(word)).map(|at| at as u32)
            }
            (Self::Flag, Value::Flag(flag)) => Some((*flag).into()),
            _ => None,
        }
    }

    fn decode(self, code: u32) -> Value {
        match self {
            Self::Number(..) => Value::Number(code.into()),
            Self::Word(words) => Value::Word(words[code as usize].to_owned()),
            Self::Flag => Value::Flag(code == 1),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(least, most) => write!(f, "{least} to {}", grouped(most.into())),
            Self::Word(words) => f.write_str(&or_list(words)),
            Self::Flag => f.write_str("true or false"),
        }
    }
}

/// One row of a family's table of plain settings.
#[derive(Debug)]
pub struct Setting<S> {
    /// Its name in scripts and after `--set`.
    pub name: &'static str,
    /// What it means, in a few words.
    pub about: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    pub(super) get: fn(&S) -> u32,
    pub(super) set: fn(&mut S, u32),
}

impl<S> Setting<S> {
    /// Its value in `settings`.
    pub fn value(&self, settings: &S) -> Value {
        self.kind.decode((self.get)(settings))
    }
}

/// A change to a plain setting, from `--set name=value` or a transcript's `set`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Override {
    /// The setting.
    pub name: String,
    /// Its new value, as typed.
    pub value: String,
}

impl FromStr for Override {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as rounds=3")?;
        Ok(Self { name: name.trim().to_owned(), value: value.trim().to_owned() })
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

/// A refused change to a setting.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SettingError {
    /// The family has no such setting.
    #[error("this game has no setting {}; {hint}", quoted(name))]
    Unknown {
        /// The name given.
        name: String,
        /// The nearest name, or else all of them.
        hint: String,
    },
    /// The setting is a list or a function.
    #[error("`{name}` can only be set in a script")]
    ScriptOnly {
        /// The setting.
        name: String,
    },
    /// The value is of the wrong type or out of range.
    #[error("`{name}` must be {}{kind}, not {}", if matches!(kind, Kind::Number(..)) { "a whole number from " } else { "" }, quoted(&value.to_string()))]
    BadValue {
        /// The setting.
        name: String,
        /// What it takes.
        kind: Kind,
        /// What it was given.
        value: Value,
    },
}

impl SettingError {
    /// The setting, as it was spelled.
    pub fn name(&self) -> &str {
        let (Self::Unknown { name, .. } | Self::ScriptOnly { name } | Self::BadValue { name, .. }) = self;
        name
    }
}

/// What a variant of one family can change. The default is the standard game.
pub trait Settings: Clone + Default + fmt::Debug + 'static {
    /// The plain settings.
    const PLAIN: &'static [Setting<Self>];
    /// The names of the lists and functions, which only a script can set.
    const SCRIPT_ONLY: &'static [&'static str];

    /// Changes a plain setting.
    fn set(&mut self, name: &str, value: Value) -> Result<(), SettingError> {
        let setting = Self::PLAIN.iter().find(|setting| setting.name.eq_ignore_ascii_case(name));
        let name = name.to_owned();
        let Some(setting) = setting else {
            if Self::SCRIPT_ONLY.contains(&name.as_str()) {
                return Err(SettingError::ScriptOnly { name });
            }
            let names = || Self::PLAIN.iter().map(|setting| setting.name);
            let hint = match nearest(&name, names()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("it has {}", and_list(names())),
            };
            return Err(SettingError::Unknown { name, hint });
        };
        let kind = setting.kind;
        let code = kind.encode(&value).ok_or(SettingError::BadValue { name, kind, value })?;
        (setting.set)(self, code);
        Ok(())
    }

    /// Applies changes that were typed as text, in order.
    fn apply(&mut self, overrides: &[Override]) -> Result<(), SettingError> {
        overrides.iter().try_for_each(|change| self.set(&change.name, Value::parse(&change.value)))
    }
}

/// A row for a field that holds a `u32`.
macro_rules! number_setting {
    ($field:ident, $least:expr, $most:expr, $about:literal) => {
        $crate::rules::Setting {
            name: stringify!($field),
            about: $about,
            kind: $crate::rules::Kind::Number($least, $most),
            get: |settings| settings.$field,
            set: |settings, number| settings.$field = number,
        }
    };
}
pub(super) use number_setting;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tiles;

    fn apply(change: &str) -> Result<tiles::Settings, String> {
        let mut settings = tiles::Settings::default();
        settings.apply(&[change.parse().unwrap()]).map_err(|error| error.to_string())?;
        Ok(settings)
    }

    #[test]
    fn values_are_read_in_any_letter_case() {
        assert_eq!(apply("Rounds = 3").unwrap().rounds, 3);
        assert_eq!(apply("board=OWN").unwrap().board, tiles::BoardKind::Own);
    }

    #[test]
    fn a_refusal_says_what_is_allowed() {
        let refusal = |change| apply(change).unwrap_err();
        assert_eq!(refusal("rounds=0"), "`rounds` must be a whole number from 1 to 1,000, not `0`");
        assert_eq!(refusal("board=3"), "`board` must be shared, own or fresh, not `3`");
        assert_eq!(refusal("round=3"), "this game has no setting `round`; did you mean `rounds`?");
        assert_eq!(refusal("moves=3"), "`moves` can only be set in a script");
    }
}
