//! Finds code that runs without an error and yet does not do what it seems to.

mod changes;
mod constants;
mod copies;
mod effects;
mod idle;
mod kept_closures;
mod parts;
mod unused;

use rhai::AST;

pub use changes::{find_changed_arguments, note_changes};
pub use constants::find_changed_constants;
pub use kept_closures::find_kept_closure;
pub use unused::name_at;

use self::effects::Effects;
use super::findings::Findings;

/// The names that mean something in a game's rules.
pub struct RuleWords<'a> {
    /// The functions whose results do nothing until they are returned.
    pub actions: &'a [&'a str],
    /// The methods of those results that give another.
    pub action_methods: &'a [&'a str],
    /// The functions of one parameter that the engine calls.
    pub entries: &'a [&'a str],
    /// The fields, which hold plain data.
    pub fields: &'a [&'a str],
    /// The other properties that can be set through any copy of their owner.
    pub shared_properties: &'a [&'a str],
}

/// The searches that only a game's rules get, since a slip there makes it another game.
pub fn find_slips(ast: &AST, words: &RuleWords, findings: &Findings) {
    let effects = Effects::new(ast, words);
    unused::find_misnamed_functions(ast, findings, words.entries);
    changes::find_lost_writes(&effects, findings);
    copies::find_changed_copies(&effects, findings);
    idle::find_dropped_values(&effects, findings);
    let help = "name it as a step or call it, remove it, or begin its name with `_`";
    unused::warn_of_unused_functions(ast, findings, words.entries, help);
}

/// The searches that a bot gets, whose moves the functions `makers` make. `help` is for a function that nothing calls.
pub fn find_slips_of_bot(ast: &AST, (entry, makers): (&str, &[&str]), help: &str, findings: &Findings) {
    let words =
        RuleWords { actions: makers, action_methods: &[], entries: &[entry], fields: &[], shared_properties: &[] };
    idle::find_dropped_moves(&Effects::new(ast, &words), findings);
    unused::warn_of_unused_functions(ast, findings, words.entries, help);
}
