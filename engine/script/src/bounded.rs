//! Replaces those of Rhai's functions in which one call can take any time or memory.

use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, NativeCallContext};

use dicecup_rules::limits::MAX_ITEMS;

use super::Native;
use super::sandbox::{Sandbox, data_too_large, too_large};
use super::values::any_part;

pub fn register(engine: &mut Engine, sandbox: &Rc<Sandbox>) {
    engine.register_fn("pad", pad_string);
    let budget = sandbox.clone();
    engine.register_fn("pad", move |items: &mut Array, length: i64, item: Dynamic| {
        pad_array(&budget, items, length, &item)
    });
    engine.register_fn("replace", replace);
    engine.register_fn("replace", |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
    let budget = sandbox.clone();
    // Rhai's takes any error for `false`, and so goes on past a limit.
    engine.register_fn("dedup", move |call: NativeCallContext, items: &mut Array, is_same: FnPtr| {
        items.dedup_by(|later, earlier| {
            let ask = || is_same.call_raw(&call, None, [earlier.clone(), later.clone()]);
            !budget.is_spent() && ask().is_ok_and(|answer| answer.as_bool() == Ok(true))
        });
    });
}

/// Rhai's never returns when the padding is empty.
fn pad_string(text: &mut ImmutableString, length: i64, padding: &str) -> Native<()> {
    let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
    if missing > 0 && padding.is_empty() {
        return Err("`pad` cannot fill a string with empty padding".into());
    }
    if missing > MAX_ITEMS {
        return Err(too_large());
    }
    text.make_mut().extend(padding.chars().cycle().take(missing));
    Ok(())
}

/// The item may be large in ways that no limit on items sees: by its keys, or as a curried function.
fn pad_array(sandbox: &Sandbox, items: &mut Array, length: i64, item: &Dynamic) -> Native<()> {
    let missing = usize::try_from(length).unwrap_or(0).saturating_sub(items.len());
    // Arrays and maps have a limit each. Rhai applies them exactly after the call.
    if missing.saturating_mul(count_items(item)) > 2 * MAX_ITEMS {
        return data_too_large();
    }
    items.reserve(missing);
    for _ in 0..missing {
        sandbox.charge(0)?;
        items.push(item.clone());
    }
    Ok(())
}

fn count_items(value: &Dynamic) -> usize {
    let mut count = 1;
    if !value.is_fnptr() {
        any_part(value, |part| {
            count += count_items(part);
            false
        });
    }
    count
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Native<()> {
    if text.matches(old).count() * new.len() > MAX_ITEMS {
        return data_too_large();
    }
    if !text.is_empty() {
        *text = text.replace(old, new).into();
    }
    Ok(())
}
