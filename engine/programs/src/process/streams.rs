//! A program's stdout and stderr.

use std::ops::{Index, IndexMut};

/// One of a program's two outputs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    /// stdout.
    Out,
    /// stderr.
    Err,
}

impl Stream {
    /// stdout, then stderr.
    pub const BOTH: [Self; 2] = [Self::Out, Self::Err];

    /// The one that this is not.
    pub fn other(self) -> Self {
        if self == Self::Out { Self::Err } else { Self::Out }
    }

    /// What programmers call it.
    pub fn name(self) -> &'static str {
        if self == Self::Out { "stdout" } else { "stderr" }
    }
}

/// A value for each stream.
#[derive(Debug, Clone, Copy, Default)]
pub struct PerStream<T>(pub [T; 2]);

impl<T> Index<Stream> for PerStream<T> {
    type Output = T;

    fn index(&self, stream: Stream) -> &T {
        &self.0[stream as usize]
    }
}

impl<T> IndexMut<Stream> for PerStream<T> {
    fn index_mut(&mut self, stream: Stream) -> &mut T {
        &mut self.0[stream as usize]
    }
}

/// What a program has printed.
pub type Output = PerStream<Vec<u8>>;

impl Output {
    /// The bytes in each.
    pub fn lengths(&self) -> PerStream<usize> {
        PerStream(self.0.each_ref().map(Vec::len))
    }

    /// The bytes in both together.
    pub fn size(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }
}
