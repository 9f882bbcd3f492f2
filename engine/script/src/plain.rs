//! Plain data and moves, as scripts hold them.

use rhai::{Dynamic, Position};

use dicecup_rules::game::{Action, Datum};

/// Arrays within arrays.
pub const MAX_DEPTH: usize = 8;

/// Copies plain data into a script and out of it.
pub trait Plain: Sized {
    /// A copy of a script's value, if a field could hold it.
    fn from_dynamic(value: &Dynamic) -> Option<Self>;

    /// A copy for a script.
    fn to_dynamic(&self) -> Dynamic;
}

impl Plain for Datum {
    fn from_dynamic(value: &Dynamic) -> Option<Self> {
        fn copy(value: &Dynamic, depth: usize) -> Option<Datum> {
            let word = || value.as_immutable_string_ref().ok().map(|word| Datum::Word(word.as_str().into()));
            let letter = || value.as_char().ok().map(|letter| Datum::Word(letter.to_string().into()));
            let list = || {
                let (items, depth) = (value.as_array_ref().ok()?, depth.checked_sub(1)?);
                items.iter().map(|item| copy(item, depth)).collect::<Option<_>>().map(Datum::List)
            };
            value
                .as_int()
                .map(Datum::Number)
                .or_else(|_| value.as_bool().map(Datum::Flag))
                .ok()
                .or_else(word)
                .or_else(list)
                .or_else(letter)
        }
        copy(value, MAX_DEPTH)
    }

    fn to_dynamic(&self) -> Dynamic {
        match self {
            Self::Number(number) => (*number).into(),
            Self::Flag(flag) => (*flag).into(),
            Self::Word(word) => (&**word).into(),
            Self::List(items) => Dynamic::from_array(items.iter().map(Self::to_dynamic).collect()),
            Self::Map(entries) => {
                Dynamic::from_map(entries.iter().map(|(name, value)| ((**name).into(), value.to_dynamic())).collect())
            }
        }
    }
}

/// The value that a bot's `choose` returns.
#[derive(Debug, Clone)]
pub struct ScriptMove {
    /// What it does.
    pub action: Action,
    /// What it scored in the position where it was made; `None` if there was none.
    pub points: Option<i64>,
    /// Where the script made it, if it did not come from `game.moves`.
    pub made_at: Position,
}
