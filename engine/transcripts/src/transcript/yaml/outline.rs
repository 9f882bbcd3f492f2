//! The shape and line of every value, with aliases expanded, taken within the format's limits.

use std::collections::HashMap;
use std::ops::Range;

use dicecup_rules::limits::MIB;

use super::events::{Event, Events, Kind};
use crate::transcript::Cause;
use crate::transcript::error::LinedCause;

const MAX_DEPTH: usize = 64;
const MAX_TEXT: usize = 64 * MIB;
/// Each value costs some hundred bytes while it is read, however short it is.
const MAX_VALUES: usize = 2_000_000;

const TOO_DEEP: Cause = Cause::Limit("64 levels of nesting");
const TOO_MUCH_TEXT: Cause = Cause::Limit("64 MiB of text after aliases");
const TOO_MANY_VALUES: Cause = Cause::Limit("2,000,000 values after aliases");
const SECOND_DOCUMENT: Cause =
    Cause::Ambiguous("a second YAML document begins here; give each transcript a file of its own");
const TAG: Cause = Cause::Ambiguous("YAML reads `!` at the start of a value as a tag; put the value in quotes");
const BARE_ANCHOR: Cause =
    Cause::Ambiguous("YAML reads `&` at the start of a value as an anchor; put the value in quotes");
const REPEATED_ANCHOR: Cause = Cause::Ambiguous("this anchor is already defined; give it another name");
const UNKNOWN_ALIAS: Cause = Cause::Ambiguous(
    "YAML reads `*` at the start of a value as an alias, and no finished value has this anchor; put the value in quotes",
);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Empty,
    Scalar,
    List,
    Map,
}

/// How a value is written, where that can make it another than its author meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// In quotes, or in any form that leaves no doubt.
    Explicit,
    /// Text without quotes.
    Bare,
    /// The same over several lines.
    Folded,
    /// The same, ended by a `#` that has no space after it.
    CutShort,
}

impl Style {
    fn of(event: &Event, text: &str) -> Self {
        let after = text.get(event.span.end..).unwrap_or_default().trim_start_matches([' ', '\t']);
        match event.kind {
            Kind::Scalar { plain: true, .. } if !event.has_tag => match after.strip_prefix('#') {
                Some(comment) if comment.starts_with(|c: char| !c.is_whitespace()) => Self::CutShort,
                _ if text.get(event.span.clone()).is_some_and(|own| own.contains('\n')) => Self::Folded,
                _ => Self::Bare,
            },
            _ => Self::Explicit,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub shape: Shape,
    pub style: Style,
    pub line: u32,
}

/// What an alias repeats.
#[derive(Clone)]
struct Anchored {
    entries: Range<usize>,
    text: usize,
    height: usize,
}

/// A list or map that has not ended.
struct Open {
    anchor: Option<String>,
    first_entry: usize,
    text_before: usize,
    height: usize,
}

#[derive(Default)]
struct Outline {
    entries: Vec<Entry>,
    open: Vec<Open>,
    anchors: HashMap<String, Anchored>,
    text: usize,
}

/// Every value in the order of the text, or `None` if the text has a syntax error.
pub fn take(text: &str) -> Result<Option<Vec<Entry>>, LinedCause> {
    let mut events = Events::new(text);
    let mut outline = Outline::default();
    let mut second_document = None;
    while let Some(event) = events.read() {
        let line = event.line as usize;
        match (&event.kind, second_document) {
            (Kind::StreamEnd, _) => return Ok(Some(outline.entries)),
            (Kind::DocumentStart, _) if !outline.entries.is_empty() => second_document = Some(line),
            // A last `---` with nothing after it hides nothing.
            (Kind::Other, _) | (Kind::Scalar { bytes: 0, .. }, Some(_)) => {}
            (_, Some(line)) => return Err(SECOND_DOCUMENT.at(line)),
            (_, None) => outline.add(Style::of(&event, text), event).map_err(|cause| cause.at(line))?,
        }
    }
    Ok(None)
}

impl Outline {
    fn add(&mut self, style: Style, Event { kind, line, anchor, .. }: Event) -> Result<(), Cause> {
        let first_entry = self.entries.len();
        match kind {
            Kind::Scalar { bytes: 0, plain: true } if anchor.is_some() => return Err(BARE_ANCHOR),
            Kind::Scalar { bytes, plain } => {
                self.entries.push(Entry {
                    shape: if bytes == 0 && plain { Shape::Empty } else { Shape::Scalar },
                    style,
                    line,
                });
                self.text += bytes;
                self.finish(anchor, Anchored { entries: first_entry..first_entry + 1, text: bytes, height: 0 })?;
            }
            Kind::ListStart | Kind::MapStart => {
                self.entries.push(Entry {
                    shape: if matches!(kind, Kind::ListStart) { Shape::List } else { Shape::Map },
                    style,
                    line,
                });
                self.open.push(Open { anchor, first_entry, text_before: self.text, height: 1 });
            }
            Kind::CollectionEnd => {
                if let Some(Open { anchor, first_entry: start, text_before, height }) = self.open.pop() {
                    self.finish(
                        anchor,
                        Anchored { entries: start..first_entry, text: self.text - text_before, height },
                    )?;
                }
            }
            Kind::Alias => {
                let repeated = anchor.and_then(|name| self.anchors.get(&name)).ok_or(UNKNOWN_ALIAS)?.clone();
                self.entries.extend_from_within(repeated.entries.clone());
                self.entries[first_entry].line = line;
                self.text += repeated.text;
                self.finish(None, repeated)?;
            }
            Kind::OtherTag => return Err(TAG),
            Kind::DocumentStart | Kind::StreamEnd | Kind::Other => {}
        }
        match () {
            () if self.open.len() > MAX_DEPTH => Err(TOO_DEEP),
            () if self.text > MAX_TEXT => Err(TOO_MUCH_TEXT),
            () if self.entries.len() > MAX_VALUES => Err(TOO_MANY_VALUES),
            () => Ok(()),
        }
    }

    fn finish(&mut self, anchor: Option<String>, value: Anchored) -> Result<(), Cause> {
        if self.open.len() + value.height > MAX_DEPTH {
            return Err(TOO_DEEP);
        }
        if let Some(parent) = self.open.last_mut() {
            parent.height = parent.height.max(value.height + 1);
        }
        // `serde_yaml` mixes up anchors that are defined twice.
        match anchor.and_then(|name| self.anchors.insert(name, value)) {
            Some(_) => Err(REPEATED_ANCHOR),
            None => Ok(()),
        }
    }
}
