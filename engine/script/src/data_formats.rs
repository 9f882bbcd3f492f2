//! Reads a data file into nodes, by its kind. JSON is read here.

use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use dicecup_rules::text::quoted;

use super::data_csv::parse_csv;
use super::data_room::{BLOCK_BYTES, Room};
use super::node::Node;

pub type Parser = fn(&str) -> Result<Node, String>;

pub fn parser_of(name: &str) -> Result<Parser, String> {
    match Path::new(name).extension().map(std::ffi::OsStr::to_ascii_lowercase) {
        Some(extension) if extension == "json" => Ok(parse_json),
        Some(extension) if extension == "csv" => Ok(parse_csv),
        _ => Err("its name must end in .json or .csv".to_owned()),
    }
}

fn parse_json(text: &str) -> Result<Node, String> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let node = Room::new().deserialize(&mut reader).and_then(|node| reader.end().map(|()| node));
    node.map_err(|error| error.to_string())
}

impl<'de> DeserializeSeed<'de> for &Room {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &Room {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Unit)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Node, E> {
        Ok(Node::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Node, E> {
        Ok(Node::Whole(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Node, E> {
        Ok(i64::try_from(number).map_or(Node::Fraction(number as f64), Node::Whole))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Node, E> {
        Ok(Node::Fraction(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            self.push(&mut items, item, |item| item).map_err(de::Error::custom)?;
        }
        Ok(Node::list(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let mut entries: Vec<(Box<str>, Node)> = Vec::new();
        while let Some(entry) = map.next_entry_seed(PhantomData, self)? {
            self.take(BLOCK_BYTES).map_err(de::Error::custom)?;
            self.push(&mut entries, entry, |(_, item)| item).map_err(de::Error::custom)?;
        }
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(de::Error::custom(format!("the key {} stands twice in the map that ends", quoted(&pair[0].0))));
        }
        let (keys, items): (Vec<Box<str>>, Vec<Node>) = entries.into_iter().unzip();
        Ok(Node::parts(Some(keys.into()), items))
    }
}
