//! Reads data files into nodes, within a limit on their memory.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::data_csv::parse_csv;
use super::node::Node;
use crate::limits::MIB;
use crate::text::{quoted, size};

/// What one file may take once it is read. Short rows take thirty times their text.
const NODE_BYTES: usize = 512 * MIB;
/// About what an array, a map, a key or a string takes besides its contents.
const BLOCK_BYTES: usize = 128;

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

/// The bytes that a file's nodes may still take.
pub struct Room(Cell<usize>);

impl Room {
    pub fn new() -> Self {
        Self(NODE_BYTES.into())
    }

    fn take(&self, bytes: usize) -> Result<(), String> {
        let too_many = || format!("its values would take more memory than the limit of {}", size(NODE_BYTES));
        self.0.set(self.0.get().checked_sub(bytes).ok_or_else(too_many)?);
        Ok(())
    }

    /// Adds an item. The list grows by less than double, and gives an error where a plain push would abort.
    pub fn push<T>(&self, items: &mut Vec<T>, item: T, node: fn(&T) -> &Node) -> Result<(), String> {
        let has_block = matches!(node(&item), Node::Text(_) | Node::Parts(_));
        self.take(size_of::<T>() + if has_block { BLOCK_BYTES } else { 0 })?;
        if items.len() == items.capacity() {
            items.try_reserve_exact(items.len() / 4 + 4).map_err(|_| "there is not enough memory for it")?;
        }
        items.push(item);
        Ok(())
    }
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
