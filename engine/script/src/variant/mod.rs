//! Variants. A script edits a draft of a game's rules; then that is frozen, and its functions
//! are called once per case to fill the tables.

mod function;
mod place;
mod rules;

pub use function::{Function, Signature};
pub use place::{Place, RunningScript};
pub use rules::{BuildError, Doubt, Editable, Functions, List, VariantRules};
