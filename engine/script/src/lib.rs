//! The Rhai runtime and its sandbox. It knows no game: each family of games adds its own words.
//!
//! A [`Source`] can go to any thread; whatever is compiled from it stays on the thread that did so.
//! All script code runs inside a [`Sandbox`], which lends it a large stack and holds it to its own operations,
//! processor time and memory.

mod allocator;
mod arrays;
mod bounded;
mod branches;
mod captures;
mod comparisons;
pub mod compiler;
pub mod coverage;
mod data_csv;
mod data_files;
mod data_formats;
mod data_room;
mod engine;
mod error;
mod explain;
mod face;
mod findings;
mod guards;
mod inspect;
mod lints;
mod memory_cap;
mod meter;
mod new_keys;
mod node;
mod options;
mod parameters;
mod pictures;
mod plain;
mod printing;
mod properties;
mod sandbox;
mod script;
mod selections;
mod sorting;
mod source;
mod stack;
mod tables;
mod ticker;
mod tree;
pub mod values;
pub mod variant;
mod vocabulary;

pub use allocator::CountingAllocator;
pub use branches::{Allowance, Branches, Link, Trial};
pub use error::{Fault, ScriptError};
pub use explain::unit_help;
pub use face::RolledFace;
pub use findings::{is_only_changed, report_slip};
pub use lints::RuleWords;
pub use memory_cap::limit_heaps;
pub use meter::uncharged;
pub use options::{DEFAULT_MAX_OPERATIONS, Host, Options};
pub use parameters::{Parameter, parse_parameters};
pub use pictures::{BOARD, SCREEN};
pub use plain::{Plain, ScriptMove};
pub use properties::{Properties, handle};
pub use sandbox::{Sandbox, is_running};
pub use script::{Caller, Script};
pub use source::Source;
pub use stack::with_large_stack;
pub use tables::register_data;
pub use tree::strings_at;
pub use vocabulary::Vocabulary;

/// What a function that scripts call returns.
pub type Native<T> = Result<T, Box<rhai::EvalAltResult>>;

/// About how many nanoseconds an operation takes, which is what the solver counts its work in.
pub const STEPS_PER_OPERATION: f64 = 60.0;
