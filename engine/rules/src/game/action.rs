//! Moves as scripts know them. One need not be legal, or even possible, to be made and compared.

use std::fmt;

use super::Datum;

/// One kind of move in a family of games.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ActionKind {
    /// The function that makes it, and its `kind`.
    pub name: &'static str,
    /// The property that holds its argument, if one does.
    pub property: Option<&'static str>,
    /// Whether an array of one item is written as that item.
    pub unwraps_one: bool,
}

impl ActionKind {
    /// A kind whose argument, if it has one, is no property.
    pub const fn named(name: &'static str) -> Self {
        Self { name, property: None, unwraps_one: false }
    }

    /// A kind whose argument is this property.
    pub const fn holding(name: &'static str, property: &'static str) -> Self {
        Self { name, property: Some(property), unwraps_one: false }
    }
}

/// What a move does.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Action {
    /// Its kind.
    pub kind: &'static ActionKind,
    /// Its details.
    pub argument: Option<Datum>,
}

/// As a script would write it.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.argument.as_ref().map(|argument| (argument, argument.items())) {
            Some((_, [item])) if self.kind.unwraps_one => write!(f, "{}({item})", self.kind.name),
            Some((argument, _)) => write!(f, "{}({argument})", self.kind.name),
            None => write!(f, "{}()", self.kind.name),
        }
    }
}
