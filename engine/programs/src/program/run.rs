//! What a program did in one run.

use std::process::ExitStatus;

use crate::process::{Output, PerStream, Stream, Wiring, without_codes};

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
#[derive(Debug, Clone, Default)]
pub struct Tape {
    /// What the program printed.
    pub output: Output,
    /// One for each cue that was reached, the opening included.
    pub marks: Vec<Mark>,
    /// Whether the input was ended where the transcript does not, to bring out buffered output.
    pub flushed: bool,
    /// Whether the input was ended after the last line, to let the program end.
    pub released: bool,
    /// Whether the program reads without showing its prompts, as C does when its stdout is piped on.
    pub holds_back: bool,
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

    /// The same run without escape codes.
    pub fn plain(&self) -> Self {
        let mut plain = self.clone();
        for stream in Stream::BOTH {
            let offsets = plain.marks.iter_mut().map(|mark| &mut mark.printed[stream]);
            plain.output[stream] = without_codes(&self.output[stream], offsets);
        }
        plain
    }

    /// Drops what a stream has from this byte on.
    pub fn truncate(&mut self, stream: Stream, length: usize) {
        self.output[stream].truncate(length);
        for mark in &mut self.marks {
            mark.printed[stream] = mark.printed[stream].min(length);
        }
    }

    /// A cue's [window](Self::window) on stdout, and on stderr.
    pub fn windows(&self, cue: usize) -> [&[u8]; 2] {
        Stream::BOTH.map(|stream| self.window(cue, stream))
    }

    /// What arrived on each stream between a cue and the next.
    pub fn arrivals(&self, cue: usize) -> [&[u8]; 2] {
        Stream::BOTH.map(|stream| self.between(self.marks.get(cue), self.marks.get(cue + 1), stream))
    }

    /// What was printed in answer to a cue. If the next input was typed on a guess, that may be all the rest.
    pub fn window(&self, cue: usize, stream: Stream) -> &[u8] {
        self.between(self.marks.get(cue), self.marks.get(cue + 1).filter(|next| !next.guessed), stream)
    }

    fn between(&self, from: Option<&Mark>, to: Option<&Mark>, stream: Stream) -> &[u8] {
        let all = &self.output[stream];
        let at = |mark: Option<&Mark>| mark.map_or(all.len(), |mark| mark.printed[stream]);
        &all[at(from)..at(to)]
    }
}

/// A run that is over.
#[derive(Debug)]
pub struct Run {
    /// What happened.
    pub tape: Tape,
    /// Why it is over.
    pub ending: Ending,
    /// What the program was connected to.
    pub wiring: Wiring,
}
