//! Steps that YAML reads in another way than their author can have meant, so that they check less than they seem to.

use dicecup_rules::text::quoted;

use super::Lined;
use super::shapes::STEP_KEYS;
use super::yaml::{Node, Style, Value};

/// A step that is likely a slip.
#[derive(Debug, Clone)]
pub struct Doubt {
    /// The line that it types. It is no slip if the game was asking for just that.
    pub typed: Option<String>,
    pub message: String,
}

/// The doubt about an item of `inputs`, if there is one.
pub fn doubt(item: &Node) -> Option<Lined<Doubt>> {
    let value = match &item.value {
        Value::Scalar(text) if item.style != Style::Explicit => {
            let cure = match step_meant_by(text) {
                Some("eof") => "to end the input, write `eof: true`".to_owned(),
                Some(key) => format!("for a step of that name, write `{key}: ` with its colon and a space"),
                None if item.style == Style::Folded && text.contains(" - ") => {
                    "if these are two steps, indent them alike".to_owned()
                }
                None => return None,
            };
            let message = format!("{} was typed into the game; {cure}; to type it, put it in quotes", quoted(text));
            Doubt { typed: Some(text.clone()), message }
        }
        Value::Map(pairs) => match &pairs[..] {
            [
                (
                    Node { value: Value::Scalar(key), .. },
                    Node { value: Value::Scalar(text), style: Style::CutShort, .. },
                ),
            ] if key == "expect" || key == "reject" => {
                let cure = "put the text in quotes, or a space after the `#` of a comment";
                let message =
                    format!("YAML drops the `#` and all after it, so this `{key}` is only {}; {cure}", quoted(text));
                Doubt { typed: None, message }
            }
            _ => return None,
        },
        _ => return None,
    };
    Some(Lined { line: item.line, value })
}

/// The step that a typed line looks like.
pub fn step_meant_by(text: &str) -> Option<&'static str> {
    let first_word =
        text.split(|c: char| !c.is_alphabetic()).next().filter(|word| word.len() >= "eof".len())?.to_lowercase();
    let stem = first_word.trim_end_matches("ed");
    // Only where a text follows, and not for `played`, which is too near to `player`.
    let is_misspelled = |key: &str| {
        ["expect", "reject"].contains(&key)
            && stem.len() + 1 >= key.len()
            && text.contains(' ')
            && strsim::osa_distance(stem, key) <= 1
    };
    STEP_KEYS.into_iter().find(|key| first_word == *key || is_misspelled(key))
}
