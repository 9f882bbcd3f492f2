//! Plain settings: numbers, words and booleans. One table per family serves scripts, `--set`,
//! transcripts and `dicecup list`.

use std::fmt;
use std::str::FromStr;

use crate::text::{and_list, grouped, nearest, or_list, quoted, whole_number};

/// A setting's value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SettingValue {
    /// A whole number.
    Number(i64),
    /// One of a few words.
    Word(String),
    /// `true` or `false`.
    Flag(bool),
}

impl SettingValue {
    /// Reads a value as it is typed after `--set name=`.
    fn parse(text: &str) -> Self {
        let word = text.trim().to_lowercase();
        match (whole_number(&word), word.parse()) {
            (Some(number), _) => Self::Number(number),
            (_, Ok(flag)) => Self::Flag(flag),
            _ => Self::Word(text.trim().to_owned()),
        }
    }
}

impl fmt::Display for SettingValue {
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
    /// Any whole number.
    AnyNumber,
    /// Any text.
    AnyWord,
}

impl Kind {
    /// The kind that takes every value of this one's type.
    pub fn like(value: &SettingValue) -> Self {
        match value {
            SettingValue::Number(_) => Self::AnyNumber,
            SettingValue::Word(_) => Self::AnyWord,
            SettingValue::Flag(_) => Self::Flag,
        }
    }

    /// Reads a value as it is typed after `--set name=`. The error is the value, which does not suit.
    pub fn read(self, text: &str) -> Result<SettingValue, SettingValue> {
        let value =
            if self == Self::AnyWord { SettingValue::Word(text.trim().to_owned()) } else { SettingValue::parse(text) };
        if self == Self::like(&value) || self.encode(&value).is_some() { Ok(value) } else { Err(value) }
    }

    /// The value as a table stores it: the number, the word's place, or 0 and 1.
    fn encode(self, value: &SettingValue) -> Option<u32> {
        match (self, value) {
            (Self::Number(least, most), SettingValue::Number(number)) => {
                u32::try_from(*number).ok().filter(|number| (least..=most).contains(number))
            }
            (Self::Word(words), SettingValue::Word(word)) => {
                words.iter().position(|known| known.eq_ignore_ascii_case(word)).map(|at| at as u32)
            }
            (Self::Flag, SettingValue::Flag(flag)) => Some((*flag).into()),
            _ => None,
        }
    }

    fn decode(self, code: u32) -> SettingValue {
        match self {
            Self::Number(..) | Self::AnyNumber | Self::AnyWord => SettingValue::Number(code.into()),
            Self::Word(words) => SettingValue::Word(words[code as usize].to_owned()),
            Self::Flag => SettingValue::Flag(code == 1),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(least, most) => write!(f, "{least} to {}", grouped(most.into())),
            Self::Word(words) => f.write_str(&or_list(words)),
            Self::Flag => f.write_str("true or false"),
            Self::AnyNumber => f.write_str("a whole number"),
            Self::AnyWord => f.write_str("a word"),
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
    /// Reads it as [`Kind`] encodes it.
    pub get: fn(&S) -> u32,
    /// Writes it likewise.
    pub set: fn(&mut S, u32),
}

impl<S> Setting<S> {
    /// Its value in `settings`.
    pub fn value(&self, settings: &S) -> SettingValue {
        self.kind.decode((self.get)(settings))
    }
}

/// A setting with its value in one game.
#[derive(Debug, Clone, PartialEq)]
pub struct ListedSetting {
    /// Its name in scripts and after `--set`.
    pub name: String,
    /// What it means, in a few words.
    pub about: String,
    /// The values that it takes.
    pub kind: Kind,
    /// Its value.
    pub value: SettingValue,
}

/// As it is written after `--set`.
impl fmt::Display for ListedSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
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
        value: SettingValue,
    },
}

impl SettingError {
    /// The error for a name that is none of these.
    pub fn unknown<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Self {
        let hint = match (nearest(name, known.clone()), and_list(known)) {
            (Some(near), _) => format!("did you mean `{near}`?"),
            (None, all) if all.is_empty() => "it has none".to_owned(),
            (None, all) => format!("it has {all}"),
        };
        Self::Unknown { name: name.to_owned(), hint }
    }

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
    fn set(&mut self, name: &str, value: SettingValue) -> Result<(), SettingError> {
        let setting = Self::PLAIN.iter().find(|setting| setting.name.eq_ignore_ascii_case(name));
        let name = name.to_owned();
        let Some(setting) = setting else {
            if Self::SCRIPT_ONLY.contains(&name.as_str()) {
                return Err(SettingError::ScriptOnly { name });
            }
            return Err(SettingError::unknown(&name, Self::PLAIN.iter().map(|setting| setting.name)));
        };
        let kind = setting.kind;
        let code = kind.encode(&value).ok_or(SettingError::BadValue { name, kind, value })?;
        (setting.set)(self, code);
        Ok(())
    }

    /// The plain settings with their values.
    fn listed(&self) -> Vec<ListedSetting> {
        let listed = |setting: &Setting<Self>| ListedSetting {
            name: setting.name.to_owned(),
            about: setting.about.to_owned(),
            kind: setting.kind,
            value: setting.value(self),
        };
        Self::PLAIN.iter().map(listed).collect()
    }

    /// The standard settings with some changes.
    fn standard_with(overrides: &[Override]) -> Result<Self, SettingError> {
        let mut settings = Self::default();
        settings.apply(overrides)?;
        Ok(settings)
    }

    /// Applies changes that were typed as text, in order.
    fn apply(&mut self, overrides: &[Override]) -> Result<(), SettingError> {
        overrides.iter().try_for_each(|change| self.set(&change.name, SettingValue::parse(&change.value)))
    }
}

/// A row for a field that holds a `u32`.
#[macro_export]
macro_rules! number_setting {
    ($field:ident, $least:expr, $most:expr, $about:literal) => {
        $crate::game::Setting {
            name: stringify!($field),
            about: $about,
            kind: $crate::game::Kind::Number($least, $most),
            get: |settings| settings.$field,
            set: |settings, number| settings.$field = number,
        }
    };
}
