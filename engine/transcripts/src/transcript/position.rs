//! Reads a position from YAML.

use dicecup_games::fields::{Entry, Given, GivenPosition};

use super::error::LinedCause;
use super::shapes::unique_keys;
use super::yaml::{self, Node, Value};
use super::{Cause, Lined, TranscriptError};

const NOT_A_MAP: Cause = Cause::WrongShape { what: "a position", wanted: "a map, such as {scores: [41, 49], seat: 1}" };
const NO_VALUE: Cause =
    Cause::Ambiguous("a key of the position has no value; write `key: value`, with a space after the colon");

/// Reads the position that a command line gives.
pub fn parse_position(text: &str, label: &str) -> Result<GivenPosition, TranscriptError> {
    let position = yaml::parse(text).and_then(read).map(|position| position.value);
    position.map_err(|fault| TranscriptError::new(label, text.trim().contains('\n').then_some(fault.line), fault.value))
}

pub fn read(node: Node) -> Result<Lined<GivenPosition>, LinedCause> {
    let Value::Map(pairs) = node.value else { return Err(NOT_A_MAP.at(node.line)) };
    Ok(Lined { line: node.line, value: GivenPosition(entries(pairs)?) })
}

fn entries(pairs: Vec<(Node, Node)>) -> Result<Vec<Entry>, LinedCause> {
    let entry =
        |(key, value): (Lined<String>, Node)| Ok(Entry { key: key.value, line: key.line, value: given(value)? });
    unique_keys(pairs)?.into_iter().map(entry).collect()
}

fn given(node: Node) -> Result<Given, LinedCause> {
    Ok(match node.value {
        Value::Empty => return Err(NO_VALUE.at(node.line)),
        Value::Scalar(text) => Given::Scalar(text),
        Value::List(items) => Given::List(items.into_iter().map(given).collect::<Result<_, _>>()?),
        Value::Map(pairs) => Given::Map(entries(pairs)?),
    })
}
