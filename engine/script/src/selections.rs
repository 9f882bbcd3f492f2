//! The helpers on arrays of plain data: `subsets`, `without`, `join` and `to_array`.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine};

use dicecup_rules::game::Datum;
use dicecup_rules::limits::MAX_ITEMS;
use dicecup_rules::text::joined;

use super::Native;
use super::sandbox::{Sandbox, too_large};
use super::values::describe;
use crate::Plain;

pub fn register(engine: &mut Engine, sandbox: &Rc<Sandbox>) {
    let budget = sandbox.clone();
    engine.register_fn("subsets", move |items: Array| -> Native<Array> {
        let mut items = plain("subsets", &items)?;
        items.sort_unstable();
        let (mut found, mut size) = (Array::new(), 0);
        extend(&mut Vec::new(), &items, &mut found, &mut size)?;
        budget.charge(items.len() + size)?;
        Ok(found)
    });
    let budget = sandbox.clone();
    engine.register_fn("without", move |items: Array, taken: Dynamic| -> Native<Array> {
        let taken = taken
            .as_array_ref()
            .map_or_else(|_| plain("without", std::slice::from_ref(&taken)), |all| plain("without", &all))?;
        budget.charge(items.len() + taken.len())?;
        let mut counts = rustc_hash::FxHashMap::<Datum, usize>::default();
        for item in taken {
            *counts.entry(item).or_default() += 1;
        }
        let mut stays =
            |item: &Datum| counts.get_mut(item).filter(|count| **count > 0).map(|count| *count -= 1).is_none();
        Ok(plain("without", &items)?.iter().filter(|item| stays(item)).map(Datum::to_dynamic).collect())
    });
    let budget = sandbox.clone();
    engine.register_fn("join", move |items: Array, separator: &str| -> Native<String> {
        budget.charge(items.len())?;
        if items.len().saturating_sub(1) * separator.len() > MAX_ITEMS {
            return Err(too_large());
        }
        Ok(joined(plain("join", &items)?.iter().map(Datum::typed), separator))
    });
    let budget = sandbox.clone();
    engine.register_fn("to_array", move |numbers: Range<i64>| listed(numbers, &budget));
    let budget = sandbox.clone();
    engine.register_fn("to_array", move |numbers: RangeInclusive<i64>| listed(numbers, &budget));
}

fn listed(numbers: impl Iterator<Item = i64>, budget: &Sandbox) -> Native<Array> {
    let items: Array = numbers.take(MAX_ITEMS + 1).map(Dynamic::from).collect();
    budget.charge(items.len())?;
    if items.len() > MAX_ITEMS { Err(too_large()) } else { Ok(items) }
}

fn plain(helper: &str, items: &[Dynamic]) -> Native<Vec<Datum>> {
    let unfit = |item: &Dynamic| format!("`{helper}` needs whole numbers or words, not {}", describe(item)).into();
    items.iter().map(|item| Datum::from_dynamic(item).ok_or_else(|| unfit(item))).collect()
}

/// Adds each distinct selection that begins with `chosen` and goes on among the sorted `rest`.
/// `size` counts the items found, as Rhai counts them.
fn extend(chosen: &mut Array, rest: &[Datum], found: &mut Array, size: &mut usize) -> Native<()> {
    for (at, item) in rest.iter().enumerate().filter(|&(at, item)| at == 0 || *item != rest[at - 1]) {
        chosen.push(item.to_dynamic());
        *size += 1 + chosen.len();
        if *size > MAX_ITEMS {
            return Err(too_large());
        }
        found.push(chosen.clone().into());
        extend(chosen, &rest[at + 1..], found, size)?;
        chosen.pop();
    }
    Ok(())
}
