//! Compiles a script's functions from Rhai's tree into code for a small register machine.
//!
//! The machine need only be right when it succeeds. On an error, at a limit and on whatever it does not support, it
//! stops and has changed nothing, and the caller has Rhai make the same call. So every message is Rhai's. It never
//! counts more operations than Rhai would, so what runs within the limits there does here.
//!
//! `translate` writes the `code`, and the [`Machine`] runs it on [`Value`]s whose parts are in a [`Heap`]. Common
//! functions are in the `library`, and for all others it calls Rhai's own, as `foreign` ones. A [`Host`] supplies
//! `game` and the functions of steps or of bots.

mod access;
mod code;
mod convert;
mod execute;
mod fallbacks;
mod foreign;
mod heap;
mod library;
mod machine;
mod memo;
mod operators;
mod parts;
mod properties;
mod translate;
mod value;
mod words;

pub use self::fallbacks::{Fallback, Fallbacks};
pub(crate) use self::foreign::may_change;
pub use self::heap::Heap;
pub use self::machine::Machine;
pub use self::memo::Memo;
pub use self::parts::Budget;
pub use self::value::{Object, Value};

/// Why the machine gave a call up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
// As wide as the word beside it in an `Outcome`, which is else copied in odd pieces that the processor waits for.
#[repr(u64)]
pub enum Stop {
    /// It met an error, or something that only Rhai can do.
    Unusual,
    /// A value, or all of them together, grew too large.
    TooLarge,
    /// Calls were nested nearly as deeply as Rhai allows.
    TooDeep,
    /// The script has passed a limit on operations, time or memory.
    Spent,
    /// It can go on only inside the sandbox.
    NeedsSandbox,
}

/// What compiled code gives.
pub type Outcome<T = Value> = Result<T, Stop>;

/// What a host has, by which the compiler turns names into numbers.
#[derive(Clone, Copy)]
pub struct Interface<'a> {
    /// The properties that any of its objects has.
    pub properties: &'a [&'a str],
    /// Its functions, each with its number of parameters.
    pub functions: &'a [(&'a str, usize)],
    /// The script's functions that are called from outside, likewise. A function as a value is its place here.
    pub entries: &'a [(&'a str, usize)],
    /// Whether those are given a `this`.
    pub binds_this: bool,
}

/// What compiled code runs in. Properties and functions are places in its [`Interface`].
///
/// A host that keeps a value for later must [`Heap::pin`] it. A property's value that is pinned, or has no parts, must
/// stay the same until that property is set or the call ends.
pub trait Host {
    /// A property of an object.
    fn get(&mut self, heap: &mut Heap, object: Object, property: usize) -> Outcome;

    /// Changes one.
    fn set(&mut self, _heap: &mut Heap, _object: Object, _property: usize, _value: Value) -> Outcome<()> {
        Err(Stop::Unusual)
    }

    /// Calls a function.
    fn call(&mut self, heap: &mut Heap, function: usize, arguments: &[Value]) -> Outcome;

    /// Whether `==` holds for two objects.
    fn are_equal(&mut self, one: Object, other: Object) -> Outcome<bool>;
}
