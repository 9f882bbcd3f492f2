//! Takes YAML values of the shapes that keys and steps need.

use std::collections::HashMap;

use dicecup_rules::text::{and_list, nearest};

use super::error::LinedCause;
use super::yaml::{Node, Value};
use super::{Cause, Lined};

/// The keys of the steps that are not typed lines.
pub const STEP_KEYS: [&str; 4] = ["expect", "reject", "played", "eof"];

pub fn scalar(node: Node, what: &'static str, wanted: &'static str) -> Result<Lined<String>, LinedCause> {
    match node.value {
        Value::Scalar(value) => Ok(Lined { line: node.line, value }),
        _ => Err(Cause::WrongShape { what, wanted }.at(node.line)),
    }
}

/// A list's items. A key with nothing after it is an empty list.
pub fn list(node: Node, what: &'static str, wanted: &'static str) -> Result<Vec<Node>, LinedCause> {
    match node.value {
        Value::List(items) => Ok(items),
        Value::Empty => Ok(Vec::new()),
        _ => Err(Cause::WrongShape { what, wanted }.at(node.line)),
    }
}

pub fn unknown_key(key: &Lined<String>, known: &[&str]) -> LinedCause {
    let hint = match nearest(&key.value, known.iter().copied()) {
        _ if STEP_KEYS.contains(&key.value.as_str()) => "it is a step: put it under `inputs`, after `- `".to_owned(),
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the keys here are {}", and_list(known)),
    };
    Cause::UnknownKey { key: key.value.clone(), hint }.at(key.line)
}

/// A map's entries, unless a key stands twice.
pub fn unique_keys(pairs: Vec<(Node, Node)>) -> Result<Vec<(Lined<String>, Node)>, LinedCause> {
    let mut seen = HashMap::new();
    let unique = |(key, value)| {
        let key = scalar(key, "a key", "a word")?;
        match seen.insert(key.value.to_lowercase(), key.line) {
            Some(first) => Err(Cause::RepeatedKey { key: key.value, first }.at(key.line)),
            None => Ok((key, value)),
        }
    };
    pairs.into_iter().map(unique).collect()
}
