//! The functions that a family gives its bots.

use rhai::Dynamic;

use dicecup_rules::game::{ActionKind, Datum, Game};
use dicecup_script::Native;
use dicecup_script::values::{describe, number_or_numbers};

/// What a method of `game` does with its arguments, for a seat.
pub type MethodCall<G> = fn(&G, &<G as Game>::State, usize, &[Dynamic]) -> Native<i64>;

/// One of them. A function that makes a move has the name of that move's kind.
pub enum BotFunction<G: Game> {
    /// Makes a move that has no details.
    Move(&'static ActionKind),
    /// Makes a move whose details are the whole number that it is given.
    MoveOfNumber(&'static ActionKind),
    /// Makes a move whose details follow from the value that it is given.
    MoveOfValue(&'static ActionKind, fn(&G, &Dynamic) -> Native<Datum>),
    /// A method of `game`.
    Method {
        /// Its name.
        name: &'static str,
        /// How many values it takes besides `game`: one or two.
        parameters: usize,
        /// The properties that its result depends on.
        reads: &'static [&'static str],
        /// Its result.
        call: MethodCall<G>,
    },
}

/// The numbers given to the function `maker`, ascending.
pub fn sorted_argument(maker: &str, value: &Dynamic) -> Native<Datum> {
    let mut numbers = number_or_numbers(value)
        .ok_or_else(|| format!("`{maker}` needs a whole number or an array of them, not {}", describe(value)))?;
    numbers.sort_unstable();
    Ok(Datum::numbers(numbers))
}
