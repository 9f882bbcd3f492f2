//! Where the parser found a document's top map, and the value of one of its keys.

use std::ops::Range;

use super::events::{Event, Events, Kind};
use super::surrogates;

/// How a value is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A list or map between brackets.
    Flow,
    /// A list or map that its indentation holds together.
    Block,
    /// An alias.
    Alias,
    /// A scalar, or nothing.
    Scalar,
}

/// The bytes of the text at which a value stands.
#[derive(Debug, Clone)]
pub struct ValuePlace {
    pub form: Form,
    /// Its opening bracket with any anchor, or all of a scalar or alias. In a block it ends at the first item.
    pub opening: Range<usize>,
    /// Where each item of a list ends, or each key and value of a map. Comments after it are left out.
    pub item_ends: Vec<usize>,
    /// Where its closing bracket stands, or what follows a block.
    pub closing: usize,
    end: usize,
}

impl ValuePlace {
    /// The end of its last item, or else of its opening.
    pub fn content_end(&self) -> usize {
        self.item_ends.last().copied().unwrap_or(self.opening.end)
    }
}

pub struct Places {
    pub root: ValuePlace,
    /// The key that was asked for and its value, if it is there.
    pub entry: Option<(Range<usize>, ValuePlace)>,
    /// Whether another key follows that one.
    pub has_later_key: bool,
}

impl Places {
    /// Finds them for the `number`th key, from 0, in a text that [`parse`](super::parse) has read as a map.
    pub fn find(text: &str, number: Option<usize>) -> Option<Self> {
        let text = surrogates::masked(text);
        let mut events = Events::new(&text);
        let opening =
            std::iter::from_fn(|| events.read()).take(3).find(|event| matches!(event.kind, Kind::MapStart))?;
        let mut items = Vec::new();
        let root = place(&text, opening, &mut events, &mut |item| items.push(item))?;
        let mut from_key = items.into_iter().skip(number.map_or(usize::MAX, |number| 2 * number));
        let entry = from_key.next().map(|key| key.opening).zip(from_key.next());
        Some(Self { root, entry, has_later_key: from_key.next().is_some() })
    }
}

/// Reads the value that begins with `first`, and hands each of its items to `keep`.
fn place(text: &str, first: Event, events: &mut Events, keep: &mut dyn FnMut(ValuePlace)) -> Option<ValuePlace> {
    let opening = first.span;
    let form = match first.kind {
        Kind::ListStart | Kind::MapStart if text.get(opening.clone())?.ends_with(['[', '{']) => Form::Flow,
        Kind::ListStart | Kind::MapStart => Form::Block,
        Kind::Alias => Form::Alias,
        Kind::Scalar { .. } => Form::Scalar,
        _ => return None,
    };
    let mut value = ValuePlace { form, item_ends: Vec::new(), closing: opening.end, end: opening.end, opening };
    if matches!(form, Form::Alias | Form::Scalar) {
        return Some(value);
    }
    loop {
        let event = events.read()?;
        if matches!(event.kind, Kind::CollectionEnd) {
            value.closing = event.span.start;
            value.end = if form == Form::Flow { event.span.end } else { value.content_end() };
            return Some(value);
        }
        let item = place(text, event, events, &mut drop)?;
        value.item_ends.push(item.end);
        keep(item);
    }
}
