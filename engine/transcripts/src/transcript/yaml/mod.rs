//! Reads YAML into a tree whose scalars keep their spelling and their line. This module alone
//! names the YAML crates.
//!
//! `serde_yaml` keeps a scalar's spelling only when it is asked for a string, gives values no
//! positions, and loads a whole file before any limit can be applied. So a first pass over a parser's
//! `events` takes the `outline` and enforces the limits, and `serde_yaml` then fills it in.

mod events;
mod outline;
mod places;
mod surrogates;
mod syntax;

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

pub use self::outline::Style;
pub use self::places::{Form, Places, ValuePlace};

use self::outline::{Entry, Shape};
use super::error::LinedCause;

/// A value and its line.
#[derive(Debug, PartialEq)]
pub struct Node {
    pub line: usize,
    pub style: Style,
    pub value: Value,
}

impl Node {
    /// A value that is put together from parts of a file.
    pub fn new(line: usize, value: Value) -> Self {
        Self { line, style: Style::Explicit, value }
    }
}

#[derive(Debug, PartialEq)]
pub enum Value {
    /// Nothing was written, not even quotes.
    Empty,
    Scalar(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// Reads the one document of a file.
pub fn parse(text: &str) -> Result<Node, LinedCause> {
    syntax::refuse_control_characters(text)?;
    let masked = surrogates::masked(text);
    let Some(entries) = outline::take(&masked)? else {
        return Err(syntax::find_error(&masked));
    };
    let text = &match masked {
        Cow::Borrowed(text) => Cow::Borrowed(text),
        Cow::Owned(masked) => surrogates::joined(text, &masked).map_err(|at| syntax::lone_half(text, at))?.into(),
    };
    let document = serde_yaml::Deserializer::from_str(text).next().filter(|_| !entries.is_empty());
    let Some(document) = document else {
        return Ok(Node::new(1, Value::Empty));
    };
    Filler(&mut entries.iter()).deserialize(document).map_err(|error| syntax::explain(text, &error))
}

/// Reads the next value as the outline says it is shaped.
struct Filler<'a, 'e>(&'a mut std::slice::Iter<'e, Entry>);

impl<'de> DeserializeSeed<'de> for Filler<'_, '_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        let entry = *self.0.next().ok_or_else(|| de::Error::custom("an anchor is used twice"))?;
        let value = match entry.shape {
            Shape::Empty => deserializer.deserialize_str(self).map(|_| Value::Empty),
            Shape::Scalar => deserializer.deserialize_str(self),
            Shape::List => deserializer.deserialize_seq(self),
            Shape::Map => deserializer.deserialize_map(self),
        }?;
        Ok(Node { line: entry.line as usize, style: entry.style, value })
    }
}

impl<'de> Visitor<'de> for Filler<'_, '_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Scalar(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Filler(self.0))? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut pairs = Vec::with_capacity(1);
        while let Some(key) = map.next_key_seed(Filler(self.0))? {
            pairs.push((key, map.next_value_seed(Filler(self.0))?));
        }
        Ok(Value::Map(pairs))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const PIECE: &str = r#"[-:?,!&*#|>'"%@\[\]{}\\a1é\n\n\t  ]|: |- |\n  |!!str |!a,|!%ff|\\u|---\n|\|\n a"#;

    proptest! {
        #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_two_parsers_agree_on_what_is_yaml(pieces in proptest::collection::vec(PIECE, 0..9)) {
            let text = pieces.concat();
            let is_yaml = serde_yaml::Deserializer::from_str(&text)
                .all(|document| <de::IgnoredAny as de::Deserialize>::deserialize(document).is_ok());
            if let Ok(entries) = outline::take(&text) {
                prop_assert!(entries.is_some() || !is_yaml, "{text:?}");
            }
            prop_assert!(is_yaml || parse(&text).is_err(), "{text:?}");
        }
    }
}
