//! A dialogue's output: plain text, with marks that say what its parts are.

use std::fmt::{self, Write};
use std::ops::Range;

use super::WIDTH;

/// Dice that a terminal may draw in place of the marked text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Drawing {
    /// From left to right.
    pub faces: Vec<u8>,
    /// What to write beside them, on one or two lines.
    pub caption: String,
    /// Whether players need their positions.
    pub numbered: bool,
}

/// What a part of the output is. Only the first two change a screen; the rest guide a terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    /// One whole line for stderr.
    Stderr,
    /// What a bot typed, without the line end that follows.
    BotLine,
    /// Why an input was refused.
    Refusal,
    /// A player's name.
    Player,
    /// The line that names the winner, or a bonus.
    Winner,
    /// A lost turn, or lost points.
    Loss,
    /// An open tile.
    Open,
    /// Something that can be chosen now and is worth points.
    Choice,
    /// Something that is used up or worth nothing.
    Faint,
    /// A heading.
    Heading,
    /// Dice.
    Dice(Box<Drawing>),
    /// No text: a moment that a person needs to follow the game.
    Beat,
}

/// Text with marks, which never overlap.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Printed {
    text: String,
    marks: Vec<(Range<usize>, Role)>,
}

impl Printed {
    /// Its length in bytes.
    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// Adds plain text.
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Lets `write!` and `writeln!` add plain text, with no result to check.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        // Writing to a `String` cannot fail.
        let _ = self.text.write_fmt(text);
    }

    /// Adds spaces.
    pub fn pad(&mut self, spaces: usize) {
        self.text.extend(std::iter::repeat_n(' ', spaces));
    }

    /// Ends a line, without the padding at its end.
    pub fn end_line(&mut self) {
        let marked = self.marks.last().map_or(0, |(range, _)| range.end);
        self.text.truncate(self.text.trim_end_matches(' ').len().max(marked));
        self.text.push('\n');
    }

    /// Adds text that has a role.
    pub fn mark(&mut self, role: Role, text: impl fmt::Display) {
        let start = self.text.len();
        write!(self, "{text}");
        self.marks.push((start..self.text.len(), role));
    }

    /// Adds a whole line that has a role.
    pub fn mark_line(&mut self, role: Role, text: impl fmt::Display) {
        self.mark(role, text);
        self.text.push('\n');
    }

    /// Adds a line for stderr.
    pub fn stderr_line(&mut self, text: impl fmt::Display) {
        self.mark(Role::Stderr, format_args!("{text}\n"));
    }

    /// Adds a sentence, broken between words where it is too wide.
    pub fn sentence(&mut self, role: Option<&Role>, text: &str) {
        let options =
            textwrap::Options::new(WIDTH).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
        // Named, since another crate could turn on the features that change these defaults.
        let options = options
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
        for line in textwrap::wrap(text, options) {
            match role {
                Some(role) => self.mark_line(role.clone(), line),
                None => writeln!(self, "{line}"),
            }
        }
    }

    /// All of it in order, cut where the role changes.
    pub fn spans(&self) -> impl Iterator<Item = (Option<&Role>, &str)> {
        self.spans_of(|_| true)
    }

    /// Like [`Printed::spans`], minding only stderr and bots' lines.
    pub fn streams(&self) -> impl Iterator<Item = (Option<&Role>, &str)> {
        self.spans_of(|role| matches!(role, Role::Stderr | Role::BotLine))
    }

    /// What goes to stdout, where a bot's line counts as output.
    pub fn stdout(&self) -> String {
        self.streams().filter(|(role, _)| *role != Some(&Role::Stderr)).map(|(_, text)| text).collect()
    }

    /// What goes to stderr.
    pub fn stderr(&self) -> String {
        self.streams().filter(|(role, _)| *role == Some(&Role::Stderr)).map(|(_, text)| text).collect()
    }

    /// What the game itself said, on both streams.
    pub fn without_bot_lines(&self) -> String {
        self.streams().filter(|(role, _)| *role != Some(&Role::BotLine)).map(|(_, text)| text).collect()
    }

    /// The lines at its end that tell of a win or a loss.
    pub fn closing_lines(&self) -> String {
        let closing = self.marks.iter().rev().take_while(|(_, role)| matches!(role, Role::Winner | Role::Loss));
        closing.last().map_or("", |(range, _)| self.text[range.start..].trim_end()).to_owned()
    }

    fn spans_of(&self, wanted: fn(&Role) -> bool) -> impl Iterator<Item = (Option<&Role>, &str)> {
        let marks = self.marks.iter().filter(move |(_, role)| wanted(role));
        let marks = marks.map(|(range, role)| (range.clone(), Some(role)));
        let mut done = 0;
        let spans = marks.chain([(self.len()..self.len(), None)]).flat_map(move |(range, role)| {
            let plain = &self.text[std::mem::replace(&mut done, range.end)..range.start];
            [(None, plain), (role, &self.text[range])]
        });
        spans.filter(|(role, text)| role.is_some() || !text.is_empty())
    }
}
