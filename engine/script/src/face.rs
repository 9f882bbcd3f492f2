//! A die's face that has both a name and a number.

use rhai::ImmutableString;

/// A face as a variant's function gets it.
#[derive(Clone)]
pub struct RolledFace {
    /// Its name, which it equals.
    pub name: ImmutableString,
    /// Its number.
    pub value: i64,
}
