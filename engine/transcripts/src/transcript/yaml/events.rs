//! The events of a YAML parser, with their places. It is a safe port of the one inside `serde_yaml`, so the two agree.

use std::io::Cursor;
use std::ops::Range;

use libyaml_safer::{Encoding, EventData, Parser, ScalarStyle};

/// The ways to write the one tag that a file may have.
const STRING_TAGS: [&str; 2] = ["!!str", "!<tag:yaml.org,2002:str>"];

pub enum Kind {
    DocumentStart,
    Alias,
    Scalar {
        bytes: usize,
        plain: bool,
    },
    ListStart,
    MapStart,
    CollectionEnd,
    StreamEnd,
    /// A tag that is refused. Nothing follows it.
    OtherTag,
    Other,
}

pub struct Event {
    pub kind: Kind,
    /// From 1.
    pub line: u32,
    /// Its bytes in the text, with any anchor or tag. Those of a list or map end at its bracket or first item.
    pub span: Range<usize>,
    /// Whether it is a scalar in double quotes, which alone has escapes.
    pub has_escapes: bool,
    /// The anchor that a value defines, or that an alias refers to.
    pub anchor: Option<String>,
    pub has_tag: bool,
}

pub struct Events<'t> {
    parser: Parser<Cursor<Vec<u8>>>,
    text: &'t str,
}

impl<'t> Events<'t> {
    /// The port panics on some tags, and on some texts that end within a line. So it is shown `@`, with which no
    /// value may begin, in place of each other `!`, and a last line end.
    pub fn new(text: &'t str) -> Self {
        let mut shown = [text.as_bytes(), b"\n"].concat();
        let mut done = 0;
        for (at, _) in text.match_indices('!') {
            let is_here = |tag: &&str| shown[at..].starts_with(tag.as_bytes()) && shown[at + tag.len()] <= b' ';
            match STRING_TAGS.into_iter().find(is_here) {
                _ if at < done => {}
                Some(tag) if !text[..at].ends_with('!') => done = at + tag.len(),
                _ => shown[at] = b'@',
            }
        }
        let mut parser = Parser::new();
        parser.set_encoding(Encoding::Utf8);
        parser.set_input(Cursor::new(shown));
        Self { parser, text }
    }

    /// The next event, or `None` at a syntax error. Nothing may be read after that, or after the end.
    pub fn read(&mut self) -> Option<Event> {
        let (data, start, end) = match self.parser.parse() {
            Ok(event) => (Some(event.data), event.start_mark, event.end_mark),
            Err(error) => {
                let mark = error.problem_mark()?;
                self.text.get(mark.index as usize..)?.starts_with('!').then_some((None, mark, mark))?
            }
        };
        let has_escapes = matches!(data, Some(EventData::Scalar { style: ScalarStyle::DoubleQuoted, .. }));
        let (kind, anchor, tag) = match data {
            None => (Kind::OtherTag, None, None),
            Some(EventData::DocumentStart { .. }) => (Kind::DocumentStart, None, None),
            Some(EventData::Alias { anchor }) => (Kind::Alias, Some(anchor), None),
            Some(EventData::Scalar { anchor, tag, value, style, .. }) => {
                (Kind::Scalar { bytes: value.len(), plain: style == ScalarStyle::Plain }, anchor, tag)
            }
            Some(EventData::SequenceStart { anchor, tag, .. }) => (Kind::ListStart, anchor, tag),
            Some(EventData::MappingStart { anchor, tag, .. }) => (Kind::MapStart, anchor, tag),
            Some(EventData::SequenceEnd | EventData::MappingEnd) => (Kind::CollectionEnd, None, None),
            Some(EventData::StreamEnd) => (Kind::StreamEnd, None, None),
            Some(EventData::StreamStart { .. } | EventData::DocumentEnd { .. }) => (Kind::Other, None, None),
        };
        let [from, to] = [start, end].map(|mark| self.text.len().min(mark.index as usize));
        Some(Event { kind, line: start.line as u32 + 1, span: from..to, has_escapes, anchor, has_tag: tag.is_some() })
    }
}
