//! The limits on a solve whose size is known only once it has been explored.

use std::fmt::Display;
use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::model::Model;
use crate::solve::SolveError;
use crate::text::{grouped, printable, shortened};

/// Lists of slots, each with a number.
pub type Numbered<S> = IndexSet<Box<[S]>, FxBuildHasher>;

/// The most work in one turn, since a game has many.
pub const MOST_TURN_STEPS: f64 = 5e9;
/// The most values of one slot within a turn, and between turns.
pub const MOST_TURN_VALUES: usize = 10_000;
pub const MOST_VALUES: usize = 100_000;

/// Characters of a value that a message repeats.
const VALUE_CHARS: usize = 40;

/// The memory of one list of so many slots in a [`Numbered`].
pub fn list_bytes<S>(slots: usize) -> usize {
    slots * size_of::<S>() + 80
}

/// The slot with the most values.
struct Widest<'a, S> {
    slot: usize,
    values: usize,
    latest: &'a S,
}

fn widest<S: Eq + Hash>(lists: &Numbered<S>) -> Option<Widest<'_, S>> {
    let of = |slot: usize| {
        let mut seen = FxHashSet::default();
        let latest = lists.iter().filter_map(|list| list.get(slot)).filter(|&value| seen.insert(value)).last()?;
        Some(Widest { slot, values: seen.len(), latest })
    };
    (0..lists.last()?.len()).rev().filter_map(of).max_by_key(|widest| widest.values)
}

fn described<S: Display>(widest: &Widest<S>, name: &str) -> (String, String) {
    let latest = printable(&shortened(&widest.latest.to_string(), VALUE_CHARS)).into_owned();
    (
        printable(name).into_owned(),
        format!("{} values so far, the last of them {latest}", grouped(widest.values as u64)),
    )
}

/// Refuses a slot with too many values. `checked` is how many lists there were at the last count.
pub fn check_growth<M: Model>(
    model: &M,
    lists: &Numbered<M::Slot>,
    most: usize,
    checked: &mut usize,
) -> Result<(), SolveError> {
    if lists.len() <= most.max(2 * *checked) {
        return Ok(());
    }
    *checked = lists.len();
    widest(lists).filter(|widest| widest.values > most).map_or(Ok(()), |widest| {
        let (field, values) = described(&widest, &model.name_of(widest.slot));
        Err(SolveError::Unbounded { field, values })
    })
}

/// The refusal of a game that has passed `limit`, with the slot that is most to blame.
pub fn too_wide<M: Model>(model: &M, lists: &Numbered<M::Slot>, limit: String) -> SolveError {
    let cause = widest(lists).filter(|widest| widest.values > 1).map_or_else(String::new, |widest| {
        let (field, values) = described(&widest, &model.name_of(widest.slot));
        format!(" The field that varies most is `{field}`, with {values}.")
    });
    SolveError::TooWide { limit, cause }
}
