//! A player's decision.

use std::fmt;

use dicecup_rules::game::Action;
use dicecup_script::Plain;

use super::Value;

/// One of a position's legal moves. It prints as a Rhai bot writes it: `hold()`, `keep([6, 6])`, `choice("bank")`.
///
/// Two are equal if they print alike.
#[derive(Clone)]
pub struct Move {
    pub(super) action: Action,
    pub(super) points: i64,
}

impl Move {
    /// The name before its brackets, such as `keep`.
    #[must_use]
    pub fn kind(&self) -> &str {
        self.action.kind.name
    }

    /// What stands in its brackets.
    #[must_use]
    pub fn details(&self) -> Value {
        self.action.argument.as_ref().map_or(Value::Nothing, |details| Value::of(&details.to_dynamic()))
    }

    /// What it scores or banks at once, in the position that it came from.
    #[must_use]
    pub fn points(&self) -> i64 {
        self.points
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.action == other.action
    }
}

impl Eq for Move {}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.action.to_string())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
