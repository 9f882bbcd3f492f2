//! Why a transcript cannot be read or replayed.

use std::fmt;

use dicecup_games::catalog::CatalogError;
use dicecup_games::session::SessionError;
use dicecup_rules::dice::DiceError;
use dicecup_rules::text::{ReadError, quoted};

use super::{Lined, VERSION};

/// A bad transcript: its file, the line where that is known, and the cause.
#[derive(Debug)]
pub struct TranscriptError {
    /// The file.
    pub label: String,
    /// The line, from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: Box<Cause>,
}

impl TranscriptError {
    /// Line 0 stands for none.
    pub fn new(label: &str, line: Option<usize>, cause: Cause) -> Self {
        Self { label: label.to_owned(), line: line.filter(|&line| line > 0), cause: cause.into() }
    }
}

impl fmt::Display for TranscriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.label, self.cause),
            None if self.label.is_empty() => self.cause.fmt(f),
            None => write!(f, "{}: {}", self.label, self.cause),
        }
    }
}

impl std::error::Error for TranscriptError {}

/// What is wrong with a transcript, and where it helps, the cure.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The file gave no text.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The text is not YAML.
    #[error("this is not valid YAML: {problem}{cure}")]
    Syntax {
        /// The parser's words.
        problem: String,
        /// The likely cure, as the end of the message.
        cure: &'static str,
    },
    /// A limit of the format is passed.
    #[error("it is past the limit of {0}")]
    Limit(&'static str),
    /// YAML that would be misread.
    #[error("{0}")]
    Ambiguous(&'static str),
    /// The file is in a later format.
    #[error("this transcript is in format version {0}, and this dicecup reads version {VERSION}; upgrade dicecup")]
    NewerVersion(u64),
    /// A key that means nothing.
    #[error("unknown key {}; {hint}", quoted(key))]
    UnknownKey {
        /// The key.
        key: String,
        /// The nearest key, or else all of them.
        hint: String,
    },
    /// A key that stands twice.
    #[error("the key {} is already on line {first}; keep one of the two", quoted(key))]
    RepeatedKey {
        /// The key.
        key: String,
        /// Where it first stands.
        first: usize,
    },
    /// A value of the wrong kind.
    #[error("{what} must be {wanted}")]
    WrongShape {
        /// The key or item.
        what: &'static str,
        /// What it takes.
        wanted: &'static str,
    },
    /// A value that is no whole number in range.
    #[error("`{key}` must be a whole number from {range}, not {}", quoted(text))]
    NotANumber {
        /// The key.
        key: &'static str,
        /// What it takes.
        range: &'static str,
        /// What it was given.
        text: String,
    },
    /// A typed line that was surely meant as another step.
    #[error(
        "{} would be typed into the game; write `{key}: ` with a space after the colon, outside any quotes",
        quoted(text)
    )]
    DisguisedStep {
        /// The step that was meant.
        key: &'static str,
        /// The line.
        text: String,
    },
    /// A forced roll that no die of the game shows.
    #[error("the forced roll {} is not {wanted}", quoted(text))]
    BadRoll {
        /// The roll.
        text: String,
        /// What the game's dice show.
        wanted: String,
    },
    /// The generator is unknown.
    #[error(transparent)]
    Dice(#[from] DiceError),
    /// The game cannot be had.
    #[error(transparent)]
    Catalog(#[from] CatalogError),
    /// A script is not found from the working folder, and the transcript's own is not known.
    #[error(
        "{0}; the paths of a piped transcript start from the working folder, and with `dicecup replay FILE` from the file's"
    )]
    NotFromHere(Box<Cause>),
    /// The game could not go on.
    #[error(transparent)]
    Session(#[from] SessionError),
}

impl Cause {
    /// Whether the file of a game or a bot is not there.
    pub fn is_missing_file(&self) -> bool {
        match self {
            Self::Catalog(error) => error.is_missing_file(),
            Self::Session(SessionError::NoBot { error, .. }) => error.is_missing_file(),
            _ => false,
        }
    }

    /// The cause on a line.
    pub fn at(self, line: usize) -> LinedCause {
        Lined { line, value: self }
    }
}

/// A cause and its line, before the file is named.
pub type LinedCause = Lined<Cause>;
