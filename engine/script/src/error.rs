//! What went wrong in a script, shown with its line and a caret.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use rhai::Position;

use dicecup_rules::game::{PlayError, SettingError};
use dicecup_rules::text::{joined, printable, printable_lines};

use super::Source;

/// Why a variant did not load.
#[derive(Debug, Clone, thiserror::Error)]
pub enum ScriptError {
    /// The script is sound so far, but a change from `--set` or `set` was refused.
    #[error(transparent)]
    Override(#[from] SettingError),
    /// The script is at fault.
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// A fault in a script. It displays as its message and, below that, the place and any notes.
#[derive(Debug, Clone)]
pub struct Fault(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    source: Source,
    position: Position,
    /// Lines of the file that come before the script.
    lines_before: usize,
    message: String,
    notes: Vec<String>,
    help: Option<String>,
}

impl Fault {
    /// A fault at a place in a script.
    pub fn new(source: &Source, position: Position, message: impl Into<String>) -> Self {
        let message = printable_lines(&message.into()).into_owned();
        Self(Box::new(Details {
            source: source.clone(),
            position,
            lines_before: 0,
            message,
            notes: Vec::new(),
            help: None,
        }))
    }

    /// Adds a fact about the circumstances.
    #[must_use]
    pub fn note(mut self, note: impl AsRef<str>) -> Self {
        self.0.notes.push(printable(note.as_ref()).into_owned());
        self
    }

    /// The script at fault, which may be a bundled one that the user's builds on.
    pub fn script(&self) -> &Source {
        &self.0.source
    }

    /// Its line in the script, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.0.position.line()
    }

    /// Shows the fault in a file that holds the script, each line behind `indent` spaces, and
    /// returns its line there.
    pub fn place_in(&mut self, file: &str, lines_before: usize, indent: usize) -> Option<usize> {
        let Details { source, position, lines_before: before, .. } = &mut *self.0;
        let indented = source.text().lines().map(|line| format!("{:indent$}{line}", ""));
        *source = Source::new(file, &joined(indented, "\n"));
        *before = lines_before;
        let (line, column) = (position.line()?, position.position()? + indent);
        *position = Position::new(line as u16, column.try_into().unwrap_or(u16::MAX));
        marked_line(source, *position).map(|(number, ..)| lines_before + number)
    }

    /// Says what to do about it, if that is known.
    #[must_use]
    pub fn help(mut self, help: Option<impl AsRef<str>>) -> Self {
        self.0.help = help.map(|help| printable(help.as_ref()).into_owned());
        self
    }
}

impl std::error::Error for Fault {}

impl From<Fault> for PlayError {
    fn from(fault: Fault) -> Self {
        Self::Script(Arc::new(fault))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { source, position, lines_before, message, notes, help } = &*self.0;
        let path = printable(source.name());
        let title = Group::with_title(Level::ERROR.no_name().secondary_title(message));
        let report = match marked_line(source, *position) {
            Some((number, line, token)) => {
                let snippet = Snippet::source(line).line_start(lines_before + number).path(path);
                title.element(snippet.annotation(AnnotationKind::Primary.span(token)))
            }
            None => title.element(Origin::path(path)),
        };
        let notes = notes.iter().map(|note| Level::NOTE.message(note));
        let report = report.elements(notes.chain(help.iter().map(|help| Level::HELP.message(help))));
        f.write_str(&Renderer::plain().render(&[report]))
    }
}

/// The number and text of the line at `position`, and the bytes of the word or sign there.
fn marked_line(source: &Source, position: Position) -> Option<(usize, String, Range<usize>)> {
    // The end of a script is reported on the empty line after it.
    let (line, number) = source.text().trim_end().lines().zip(1..=position.line()?).last()?;
    let line: String = line.chars().map(|c| if c.is_control() && c != '\t' { '\u{fffd}' } else { c }).collect();
    let column = position.position().filter(|_| Some(number) == position.line());
    let start = column.and_then(|column| line.char_indices().nth(column - 1)).map_or(line.len(), |(at, _)| at);
    let start = start + usize::from(line[start..].starts_with('.'));
    let word = line[start..].chars().take_while(|&c| c.is_alphanumeric() || c == '_');
    let length = word.map(char::len_utf8).sum::<usize>().max(line[start..].chars().next().map_or(0, char::len_utf8));
    Some((number, line, start..start + length))
}
