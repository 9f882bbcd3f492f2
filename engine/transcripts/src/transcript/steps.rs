//! Reads the items of `inputs`.

use dicecup_games::session::SessionError;
use dicecup_rules::limits::LINE_BYTES;
use dicecup_rules::text::nearest;

use super::error::LinedCause;
use super::shapes::{STEP_KEYS, list, scalar, unknown_key};
use super::yaml::{Node, Value};
use super::{Cause, Lined, Step};

const TWO_LINES: Cause = Cause::Ambiguous("a typed line cannot hold a line break; make each line a step of its own");
const TWO_KEYS: Cause = Cause::Ambiguous("a step has one key; begin each step with `- `");
const LIST_STEP: Cause = Cause::Ambiguous("YAML reads this step as a list; to type it, put it in quotes");
const MAP_STEP: Cause = Cause::Ambiguous(
    "YAML reads this step as a map, whose key must be expect, reject, played or eof; to type it, put it in quotes",
);
const BLANK_EXPECT: Cause =
    Cause::Ambiguous("this `expect` is empty, so it checks nothing; if its text begins with `#`, put it in quotes");
const BLANK_REJECT: Cause =
    Cause::Ambiguous("this `reject` is empty, so it checks nothing; if its text begins with `#`, put it in quotes");

pub fn read(inputs: Node) -> Result<Vec<Lined<Step>>, LinedCause> {
    let items = list(inputs, "`inputs`", "a list: one step to a line, each beginning with `- `")?;
    items.into_iter().map(|item| Ok(Lined { line: item.line, value: step(item)? })).collect()
}

/// The step that a typed line looks like, if its author can hardly have meant to type it.
pub fn disguised_key(text: &str) -> Option<&'static str> {
    let (start, rest) = text.split_once(':')?;
    match STEP_KEYS.into_iter().find(|key| start.eq_ignore_ascii_case(key))? {
        // Stored transcripts type such a line, so it is only a slip.
        "reject" => None,
        "eof" => rest.trim().eq_ignore_ascii_case("true").then_some("eof"),
        key => Some(key),
    }
}

fn step(item: Node) -> Result<Step, LinedCause> {
    match item.value {
        Value::Empty => Ok(Step::Type(String::new())),
        Value::Scalar(text) => match disguised_key(&text) {
            Some(key) => Err(Cause::DisguisedStep { key, text }.at(item.line)),
            None => one_line(Lined { line: item.line, value: text }).map(Step::Type),
        },
        Value::List(_) => Err(LIST_STEP.at(item.line)),
        Value::Map(pairs) => {
            let mut pairs = pairs.into_iter();
            match (pairs.next(), pairs.next()) {
                (Some((key, value)), None) => keyed_step(&scalar(key, "a step's key", "a word")?, value),
                (_, Some((second, _))) => Err(TWO_KEYS.at(second.line)),
                (None, None) => Err(MAP_STEP.at(item.line)),
            }
        }
    }
}

fn keyed_step(key: &Lined<String>, value: Node) -> Result<Step, LinedCause> {
    match key.value.as_str() {
        "expect" => sought_text(value, "`expect`")?.map(Step::Expect).ok_or(BLANK_EXPECT.at(key.line)),
        "reject" => sought_text(value, "`reject`")?.map(Step::Reject).ok_or(BLANK_REJECT.at(key.line)),
        "played" if value.value == Value::Empty => Ok(Step::Played(String::new())),
        "played" => one_line(scalar(value, "`played`", "the line that the bot typed")?).map(Step::Played),
        "eof" => match value.value {
            Value::Scalar(word) if word.eq_ignore_ascii_case("true") => Ok(Step::Eof),
            _ => Err(Cause::WrongShape { what: "`eof`", wanted: "true; leave the step out for input that goes on" }
                .at(key.line)),
        },
        other if nearest(other, STEP_KEYS).is_some() => Err(unknown_key(key, &STEP_KEYS)),
        _ => Err(MAP_STEP.at(key.line)),
    }
}

/// The text of an `expect` or a `reject`, unless it is blank.
fn sought_text(value: Node, what: &'static str) -> Result<Option<String>, LinedCause> {
    if value.value == Value::Empty {
        return Ok(None);
    }
    let text = scalar(value, what, "text; put it in quotes, as in \"[ 1 ]\"")?.value;
    Ok(Some(text).filter(|text| !text.trim().is_empty()))
}

fn one_line(text: Lined<String>) -> Result<String, LinedCause> {
    if text.value.contains('\n') {
        Err(TWO_LINES.at(text.line))
    } else if text.value.len() > LINE_BYTES {
        Err(Cause::Session(SessionError::LineTooLong).at(text.line))
    } else {
        Ok(text.value)
    }
}
