//! What a program did in one run.

use std::ops::{Index, IndexMut};
use std::process::ExitStatus;

use super::Wiring;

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

impl PerStream<Vec<u8>> {
    /// The bytes in each.
    pub fn lengths(&self) -> PerStream<usize> {
        PerStream(self.0.each_ref().map(Vec::len))
    }

    /// The bytes in both together.
    pub fn size(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }
}

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The program ended by itself.
    Exited(ExitStatus),
    /// It reached the prompt at which the transcript ends.
    Stopped,
    /// It was reading, and the transcript had no more to type.
    Waiting,
    /// It printed more than its share.
    Flooded,
    /// Its time ran out while it was computing.
    Spinning,
    /// Its time ran out otherwise.
    TimedOut,
    /// It ended, but its time ran out while a process that it started held its output open.
    Lingering,
    /// It took the terminal over, as a line editor does.
    TookTerminal,
}

/// The moment at which an input was typed.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mark {
    /// How much had been printed.
    pub printed: PerStream<usize>,
    /// Whether the answer to the input before may still have been on its way.
    pub guessed: bool,
}

/// A run's output so far, and when each input was typed.
#[derive(Debug, Default)]
pub struct Tape {
    /// What the program printed.
    pub output: PerStream<Vec<u8>>,
    /// One for each cue that was reached, the opening included.
    pub marks: Vec<Mark>,
    /// Whether the input was ended where the transcript does not, to bring out buffered output.
    pub flushed: bool,
}

impl Tape {
    /// The last cue that was reached.
    pub fn cue(&self) -> usize {
        self.marks.len() - 1
    }

    /// The bytes printed since the last input.
    pub fn answer_size(&self) -> usize {
        Stream::BOTH.into_iter().map(|stream| self.window(self.cue(), stream).len()).sum()
    }

    /// The cue after which this byte of a stream arrived.
    pub fn cue_at(&self, stream: Stream, offset: usize) -> usize {
        self.marks.partition_point(|mark| mark.printed[stream] <= offset) - 1
    }

    /// What was printed in answer to a cue. If the next input was typed on a guess, that may be all the rest.
    pub fn window(&self, cue: usize, stream: Stream) -> &[u8] {
        let all = &self.output[stream];
        let at = |mark: Option<&Mark>| mark.map_or(all.len(), |mark| mark.printed[stream]);
        &all[at(self.marks.get(cue))..at(self.marks.get(cue + 1).filter(|next| !next.guessed))]
    }
}

/// A run that is over.
#[derive(Debug)]
pub struct Recording {
    /// What happened.
    pub tape: Tape,
    /// Why it is over.
    pub ending: Ending,
    /// What the program was connected to.
    pub wiring: Wiring,
}
