//! The words that a family of games adds to scripts.

use dicecup_rules::game::ActionKind;

/// What a script of any game must know of one family, so that a word used in the wrong game gets a useful answer.
#[derive(Debug)]
pub struct Vocabulary {
    /// What messages call the family.
    pub title: &'static str,
    /// The properties that it adds to a bot's `game`.
    pub properties: &'static [&'static str],
    /// Its moves. Their properties are `()` on the moves of every other kind and family.
    pub actions: &'static [&'static ActionKind],
    /// Its functions, each with how it is called.
    pub usages: &'static [(&'static str, &'static str)],
}
