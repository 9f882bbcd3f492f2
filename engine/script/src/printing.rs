//! Turns arrays and maps into text. Rhai's versions give the same text, but see that it is too long only when it is
//! done, and follow closures through everything that they have captured.

use std::collections::HashSet;
use std::fmt::Write;
use std::ptr;

use rhai::{Array, Dynamic, Engine, FuncRegistration, Map, NativeCallContext};

use dicecup_rules::limits::MAX_ITEMS;

use super::Native;
use super::sandbox::data_too_large;
use super::values::any_part;

pub fn register(engine: &mut Engine) {
    let pure = |name| FuncRegistration::new(name).with_purity(true);
    for name in ["print", "debug", "to_string", "to_debug"] {
        pure(name).register_into_engine(engine, |call: NativeCallContext, items: &mut Array| {
            let text = listed(&call, ("[", "]"), items.iter_mut().map(|item| (None, item)));
            text.inspect_err(|_| *items = vec![stand_in()])
        });
        pure(name).register_into_engine(engine, |call: NativeCallContext, map: &mut Map| {
            let text = listed(&call, ("#{", "}"), map.iter_mut().map(|(key, item)| (Some(key.as_str()), item)));
            text.inspect_err(|_| *map = [("".into(), stand_in())].into())
        });
    }
    pure("to_json").register_into_engine(engine, |map: &mut Map| -> Native<String> {
        JsonSize::default().add_entries(map)?;
        Ok(rhai::format_map_as_json(map))
    });
}

/// After an error, Rhai may print the value by itself, without bounds. No script can catch the error, so the value
/// makes way for one that is just too long.
fn stand_in() -> Dynamic {
    " ".repeat(MAX_ITEMS).into()
}

fn listed<'a>(
    call: &NativeCallContext,
    (opening, closing): (&str, &str),
    entries: impl Iterator<Item = (Option<&'a str>, &'a mut Dynamic)>,
) -> Native<String> {
    let mut text = opening.to_owned();
    for (place, (key, item)) in entries.enumerate() {
        text += if place > 0 { ", " } else { "" };
        if let Some(key) = key {
            let _ = write!(text, "{key:?}: ");
        }
        let _ = write!(text, "{}", call.call_native_fn_raw(rhai::FUNC_TO_DEBUG, true, &mut [item])?);
        if text.len() + closing.len() > MAX_ITEMS {
            return data_too_large();
        }
    }
    Ok(text + closing)
}

/// The least that a value takes as JSON.
#[derive(Default)]
struct JsonSize {
    bytes: usize,
    /// The captured variables that lead to the present value.
    path: HashSet<*const Dynamic>,
}

impl JsonSize {
    fn add_entries(&mut self, map: &Map) -> Native<()> {
        map.iter().try_for_each(|(key, value)| {
            self.bytes += key.len();
            self.add(value)
        })
    }

    fn add(&mut self, value: &Dynamic) -> Native<()> {
        if value.is_shared() {
            let captured = value.read_lock::<Dynamic>().filter(|captured| self.path.insert(ptr::from_ref(&**captured)));
            let captured = captured.ok_or("`to_json` cannot write a closure that holds itself")?;
            self.add(&captured)?;
            self.path.remove(&ptr::from_ref(&*captured));
            return Ok(());
        }
        self.bytes += 1 + value.as_immutable_string_ref().map_or(0, |text| text.len());
        self.bytes += value.as_blob_ref().map_or(0, |bytes| bytes.len());
        if self.bytes > MAX_ITEMS {
            return data_too_large();
        }
        if let Ok(map) = value.as_map_ref() {
            return self.add_entries(&map);
        }
        let mut result = Ok(());
        any_part(value, |part| {
            result = self.add(part);
            result.is_err()
        });
        result
    }
}
