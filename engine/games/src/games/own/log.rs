//! What has happened in a game with secrets, and who saw it. Positions share their past.

use std::fmt;
use std::sync::{Arc, OnceLock};

use dicecup_rules::game::{Datum, Seats};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Roll,
    Draw,
    Choice,
    /// An answer to `ask_each`, when it is given. It is a choice again when all are shown.
    Sealed,
    Text,
}

/// A roll, a draw, a choice or a text.
#[derive(Debug, Clone, PartialEq)]
pub struct Occurrence {
    pub kind: Kind,
    /// Whose it is.
    pub seat: usize,
    pub value: Datum,
    pub viewers: Seats,
    /// Whether it is what a position waited for, and not what followed from that.
    pub is_step: bool,
    /// For a text, the hash of all that it tells.
    pub gist: u64,
}

pub enum Entry {
    Occurrence(Occurrence),
    /// The game waits. At a table of one or two, this is the hash of all that each seat has learned since it last did.
    Wait([u64; 2]),
    /// A turn has begun from these slots, with no secret in them. Whether a hand begins is worked out when it is asked.
    BlankTurn(Arc<[Datum]>, OnceLock<bool>),
}

struct Link {
    entry: Entry,
    before: Log,
    length: usize,
}

/// The entries so far.
#[derive(Clone, Default)]
pub struct Log(Option<Arc<Link>>);

impl Log {
    pub fn push(&mut self, entry: Entry) {
        let length = self.len() + 1;
        self.0 = Some(Arc::new(Link { entry, before: std::mem::take(self), length }));
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.length)
    }

    /// The latest first.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        std::iter::successors(self.0.as_deref(), |link| link.before.0.as_deref()).map(|link| &link.entry)
    }

    /// The latest first.
    pub fn occurrences(&self) -> impl Iterator<Item = &Occurrence> + Clone {
        self.entries().filter_map(Entry::occurrence)
    }

    /// The last roll that a seat saw.
    pub fn last_roll(&self, seat: usize) -> Datum {
        let last = self.occurrences().find(|occurrence| occurrence.kind == Kind::Roll && occurrence.viewers.has(seat));
        last.map_or_else(|| Datum::List(Arc::default()), |occurrence| occurrence.value.clone())
    }

    /// What each seat learned at each wait, the latest first.
    pub fn waits(&self) -> impl Iterator<Item = [u64; 2]> {
        self.entries().filter_map(|entry| if let Entry::Wait(learned) = entry { Some(*learned) } else { None })
    }
}

impl Entry {
    pub fn occurrence(&self) -> Option<&Occurrence> {
        if let Self::Occurrence(occurrence) = self { Some(occurrence) } else { None }
    }
}

impl Occurrence {
    /// Whether a seat learns that it happened. Nobody else knows of a text that is told to one.
    pub fn is_noticed_by(&self, seat: usize) -> bool {
        self.kind != Kind::Text || self.viewers.has(seat)
    }
}

/// Link by link, since a long game would overflow the stack.
impl Drop for Log {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.before.0.take();
        }
    }
}

impl fmt::Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.occurrences()).finish()
    }
}

impl PartialEq for Log {
    fn eq(&self, other: &Self) -> bool {
        self.occurrences().eq(other.occurrences())
    }
}
