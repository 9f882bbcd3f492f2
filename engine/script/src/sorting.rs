//! Sorting by a script's own comparison. Rhai's version hides the comparison's errors, ignores
//! fractional results, and panics or not, by the version of Rust, when it is no order.

use rhai::{Array, Dynamic, Engine, FnPtr, NativeCallContext};

use super::Native;
use super::values::{as_number, describe};

pub fn register(engine: &mut Engine) {
    for name in ["sort", "sort_by"] {
        engine.register_fn(name, |call: NativeCallContext, items: &mut Array, comparison: FnPtr| -> Native<()> {
            *items = sorted_by(&call, items.clone(), &comparison)?;
            Ok(())
        });
    }
    for name in ["order", "order_by"] {
        engine.register_fn(name, |call: NativeCallContext, items: Array, comparison: FnPtr| {
            sorted_by(&call, items, &comparison)
        });
    }
}

fn sorted_by(call: &NativeCallContext, items: Array, comparison: &FnPtr) -> Native<Array> {
    let ask = |a: &Dynamic, b: &Dynamic| comparison.call_raw(call, None, [a.clone(), b.clone()]);
    let mut must_swap = |a: &Dynamic, b: &Dynamic| must_swap(&ask(a, b)?, &ask(b, a)?);
    let sorted = merge_sort(items, &mut must_swap)?;
    for pair in sorted.windows(2) {
        if must_swap(&pair[0], &pair[1])? {
            let (a, b) = (describe(&pair[0]), describe(&pair[1]));
            return Err(format!("this comparison is not an order: it contradicts itself about {a} and {b}").into());
        }
    }
    Ok(sorted)
}

/// Whether two items are in the wrong order, by what a comparison says of them each way round.
pub fn must_swap(forward: &Dynamic, backward: &Dynamic) -> Native<bool> {
    if let (Ok(forward), Ok(backward)) = (forward.as_bool(), backward.as_bool()) {
        return Ok(backward && !forward);
    }
    let number = |answer: &Dynamic| {
        as_number(answer).ok_or_else(|| format!("a comparison must return a number, not {}", describe(answer)))
    };
    Ok(number(forward)? > 0.0 || number(backward)? < 0.0)
}

/// A stable sort that stops at the first error, which the standard library's cannot.
pub fn merge_sort<T, E>(mut items: Vec<T>, must_swap: &mut dyn FnMut(&T, &T) -> Result<bool, E>) -> Result<Vec<T>, E> {
    if items.len() < 2 {
        return Ok(items);
    }
    let mut merged = Vec::with_capacity(items.len());
    let mut right = merge_sort(items.split_off(items.len() / 2), must_swap)?.into_iter().peekable();
    for item in merge_sort(items, must_swap)? {
        while right.peek().map_or(Ok(false), |other| must_swap(&item, other))? {
            merged.extend(right.next());
        }
        merged.push(item);
    }
    merged.extend(right);
    Ok(merged)
}
