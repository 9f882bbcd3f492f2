//! Conversions between Rhai's values and ours.

use rhai::{Array, Dynamic, FnPtr, ImmutableString};

use dicecup_rules::limits::POINTS;
use dicecup_rules::text::{grouped, joined, quoted};

use super::{RolledFace, ScriptMove};

/// Items of an array that a message repeats.
const SHOWN_ITEMS: usize = 12;

/// An array of whole numbers.
pub fn number_array(numbers: impl IntoIterator<Item = impl Into<i64>>) -> Dynamic {
    Dynamic::from_array(numbers.into_iter().map(|number| Dynamic::from_int(number.into())).collect())
}

/// An array of strings.
pub fn string_array<'a>(strings: impl IntoIterator<Item = &'a String>) -> Dynamic {
    Dynamic::from_array(strings.into_iter().map(|string| string.as_str().into()).collect())
}

/// Numbers as a script would write them: `[1, 2]`.
pub fn spelled(numbers: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    format!("[{}]", joined(numbers, ", "))
}

/// The items of an array of whole numbers, or the first that is something else.
pub fn whole_numbers(items: &[Dynamic]) -> Result<Vec<i64>, &Dynamic> {
    items.iter().map(|item| item.as_int().map_err(|_| item)).collect()
}

/// One whole number, or an array of them.
pub fn number_or_numbers(value: &Dynamic) -> Option<Vec<i64>> {
    value.as_int().map(|number| vec![number]).ok().or_else(|| whole_numbers(&value.as_array_ref().ok()?).ok())
}

/// A whole or fractional number.
pub fn as_number(value: &Dynamic) -> Option<f64> {
    value.as_float().or_else(|_| value.as_int().map(|number| number as f64)).ok().filter(|number| !number.is_nan())
}

/// A number of points within the limit.
pub fn as_points(value: &Dynamic) -> Option<u16> {
    u16::try_from(value.as_int().ok()?).ok().filter(|&points| points <= POINTS)
}

/// What [`as_points`] takes, for a message.
pub fn points_range() -> String {
    format!("a whole number from 0 to {}", grouped(POINTS.into()))
}

/// A value for a message, in backticks. It is cut short, and never looks inside a closure.
pub fn describe(value: &Dynamic) -> String {
    if value.is_fnptr() { "a function".to_owned() } else { quoted(&sketch(value, 2)) }
}

fn sketch(value: &Dynamic, depth: usize) -> String {
    if let Some(items) = value.read_lock::<Array>() {
        let shown = if depth == 0 { 0 } else { SHOWN_ITEMS };
        let rest = (items.len() > shown).then(|| "…".to_owned());
        spelled(items.iter().take(shown).map(|item| sketch(item, depth - 1)).chain(rest))
    } else if let Ok(map) = value.as_map_ref() {
        format!("#{{{}}}", joined(map.keys().take(SHOWN_ITEMS).map(|key| format!("{key}: …")), ", "))
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        format!("\"{}\"", *text)
    } else if let Some(chosen) = value.read_lock::<ScriptMove>() {
        chosen.action.to_string()
    } else if let Some(face) = value.read_lock::<RolledFace>() {
        face.name.to_string()
    } else if value.is_fnptr() || value.is_variant() {
        "…".to_owned()
    } else {
        format!("{value:?}")
    }
}

/// Whether `test` is true of an item of an array, a value of a map, or an argument that a function is curried with.
pub(super) fn any_part(value: &Dynamic, test: impl FnMut(&Dynamic) -> bool) -> bool {
    if let Ok(items) = value.as_array_ref() {
        items.iter().any(test)
    } else if let Ok(map) = value.as_map_ref() {
        map.values().any(test)
    } else {
        value.read_lock::<FnPtr>().is_some_and(|function| function.iter_curry().any(test))
    }
}

/// Whether `test` is true of a value or of anything in its arrays and maps.
pub(super) fn holds(value: &Dynamic, test: &impl Fn(&Dynamic) -> bool) -> bool {
    test(value) || (!value.is_fnptr() && any_part(value, |part| holds(part, test)))
}

/// Whether two values of the kinds that our properties hold are the same.
pub fn same(a: &Dynamic, b: &Dynamic) -> bool {
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        a == b
    } else if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
        a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| same(a, b))
    } else if let (Ok(a), Ok(b)) = (a.as_map_ref(), b.as_map_ref()) {
        a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| same(a, b))
    } else if let (Some(a), Some(b)) = (a.read_lock::<ScriptMove>(), b.read_lock::<ScriptMove>()) {
        a.action == b.action
    } else if let (Ok(a), Ok(b)) = (a.as_immutable_string_ref(), b.as_immutable_string_ref()) {
        *a == *b
    } else {
        a.type_id() == b.type_id() && a.as_bool().ok() == b.as_bool().ok()
    }
}
