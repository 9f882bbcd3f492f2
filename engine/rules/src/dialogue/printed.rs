//! A dialogue's output: plain text, with marks that say what its parts are.

use std::fmt::{self, Write};
use std::ops::Range;

use super::Role;
use crate::game::Rewording;

const SPACES: &str = "                                ";
/// [`Printed::take`] keeps no more room than this, and copies no more.
const KEPT_BYTES: usize = 1 << 16;

/// Text with marks, which never overlap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Printed {
    text: String,
    marks: Vec<(Range<usize>, Role)>,
    /// The words that sentences are said in.
    words: Rewording,
    /// The keys of the messages that were said, if anybody wants them.
    pub(super) keys: Option<Vec<&'static str>>,
}

impl Printed {
    /// An empty one, for a game with these words.
    pub fn new(words: &Rewording) -> Self {
        Self::with_capacity(words, 0, 0)
    }

    /// The same with room for so many bytes and marks.
    pub fn with_capacity(words: &Rewording, bytes: usize, marks: usize) -> Self {
        Self { text: String::with_capacity(bytes), marks: Vec::with_capacity(marks), words: words.clone(), keys: None }
    }

    /// The same, which also notes the keys of its messages.
    pub fn noting_keys(self) -> Self {
        Self { keys: Some(Vec::new()), ..self }
    }

    /// Those keys, in the order said.
    pub fn keys(&self) -> &[&'static str] {
        self.keys.as_deref().unwrap_or_default()
    }

    /// The words that sentences are said in.
    pub fn words(&self) -> &Rewording {
        &self.words
    }

    /// Whether it has no text.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Its length in bytes.
    #[inline]
    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// Whether it ends in the middle of a line, unless it is empty.
    pub fn leaves_line_open(&self) -> Option<bool> {
        self.text.chars().next_back().map(|last| last != '\n')
    }

    /// Adds plain text.
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Lets `write!` and `writeln!` add plain text, with no result to check.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        // Writing to a `String` cannot fail.
        let _ = self.text.write_fmt(text);
    }

    /// Adds spaces.
    #[inline]
    pub fn pad(&mut self, spaces: usize) {
        (0..spaces / SPACES.len()).for_each(|_| self.push(SPACES));
        self.push(&SPACES[..spaces % SPACES.len()]);
    }

    /// Ends a line, without the padding at its end.
    #[inline]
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

    /// Adds texts under one mark, if they have a role and are not all empty.
    #[inline]
    pub fn add(&mut self, role: Option<&Role>, texts: &[&str]) {
        let start = self.len();
        for text in texts {
            self.add_part(start, role, text);
        }
    }

    /// Adds a part of something that began at byte `start`, and whose parts of one role make one mark.
    #[inline]
    pub(super) fn add_part(&mut self, start: usize, role: Option<&Role>, text: &str) {
        let (from, to) = (self.text.len(), self.text.len() + text.len());
        self.text.push_str(text);
        match (role, self.marks.last_mut()) {
            (Some(role), Some((range, last))) if role == last && range.start >= start && range.end == from => {
                range.end = to;
            }
            (Some(role), _) if !text.is_empty() => self.marks.push((from..to, role.clone())),
            _ => {}
        }
    }

    /// Empties it, and keeps its room so that it need not grow again for each line that is typed.
    pub fn take(&mut self) -> Self {
        if self.text.capacity() > KEPT_BYTES {
            return std::mem::replace(self, Self::new(&self.words));
        }
        let taken = Self {
            text: self.text.clone(),
            marks: self.marks.drain(..).collect(),
            words: self.words.clone(),
            keys: None,
        };
        self.text.clear();
        taken
    }

    /// Adds all of another.
    pub fn append(&mut self, other: Self) {
        let shift = self.text.len();
        self.text.push_str(&other.text);
        self.marks.extend(other.marks.into_iter().map(|(range, role)| (range.start + shift..range.end + shift, role)));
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
