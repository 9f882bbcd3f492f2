//! Tells when a program is waiting for a line.

use std::io;
use std::time::{Duration, Instant};

use super::link::Reading;
use super::running::Running;
use super::streams::Output;

/// The silence after which what a program has printed is taken to be whole, if it looks so.
pub const LULL: Duration = Duration::from_millis(30);
/// The share of the timeout for which more output is awaited, if it does not.
const PATIENCE_SHARE: u32 = 10;
/// The bounds on how long to wait for output before looking at the program again.
const SHORTEST_TICK: Duration = Duration::from_micros(50);
const LONGEST_TICK: Duration = Duration::from_millis(20);

/// What the looks at one program have shown.
pub struct Watch {
    patience: Duration,
    /// Whether a read is looked for as soon as there is output. That costs a program that prints in many pieces.
    is_eager: bool,
    /// When something was last printed or typed.
    last_sign: Instant,
    /// What the last look found, and how many in a row found a read with no output between them.
    reading: (Reading, u32),
    /// The lines typed since the last output.
    unanswered: u32,
    reads_are_seen: bool,
}

impl Watch {
    /// Watches a program that has just started.
    pub fn start(timeout: Duration) -> Self {
        Self {
            patience: timeout / PATIENCE_SHARE,
            is_eager: false,
            last_sign: Instant::now(),
            reading: (Reading::Busy, 0),
            unanswered: 0,
            reads_are_seen: false,
        }
    }

    /// The same where every line waits for a read. `reads_are_seen` is what other runs of the program have shown.
    pub fn eager(timeout: Duration, reads_are_seen: bool) -> Self {
        Self { is_eager: true, reads_are_seen, ..Self::start(timeout) }
    }

    /// Waits a moment for output, adds it, and looks at the program's input. The result says whether there was output.
    pub fn look(&mut self, process: &mut Running, output: &mut Output) -> io::Result<bool> {
        let tick = match self.reading {
            (_, 1) if self.is_eager => Duration::ZERO,
            _ => (self.silence() / 4).clamp(SHORTEST_TICK, LONGEST_TICK),
        };
        let heard = process.receive(tick, output)?;
        if heard {
            (self.last_sign, self.unanswered, self.reading) = (Instant::now(), 0, (Reading::Busy, 0));
        }
        if !heard || self.is_eager {
            let reading = process.reading();
            self.reading = (reading, if reading == Reading::Blocked { self.reading.1.saturating_add(1) } else { 0 });
        }
        // Before an answer, the read may be the brief one of a program that polls.
        self.reads_are_seen |= self.is_reading() && self.unanswered == 0;
        Ok(heard)
    }

    /// Notes that the program has been given a line, or the end of its input.
    pub fn note_typing(&mut self) {
        (self.last_sign, self.unanswered, self.reading) = (Instant::now(), self.unanswered + 1, (Reading::Busy, 0));
    }

    /// How long ago something was last printed or typed.
    pub fn silence(&self) -> Duration {
        self.last_sign.elapsed()
    }

    /// How long to wait for output that is due, before going on without it.
    pub fn patience(&self) -> Duration {
        self.patience
    }

    /// Whether the silence has lasted that long.
    pub fn is_out_of_patience(&self) -> bool {
        self.silence() > self.patience
    }

    /// Whether the program is seen to wait for a line. A read counts once a wait for output has followed it and
    /// brought nothing, so that all before it has arrived.
    pub fn is_reading(&self) -> bool {
        self.reading.1 > 1
    }

    /// Whether it has taken in all that was typed, and has been silent for so long.
    pub fn is_idle(&self, lull: Duration) -> bool {
        self.reading.0 != Reading::Busy && self.silence() > lull
    }

    /// Whether it may be waiting where that cannot be seen, as on a pipe or when it polls. This is a guess.
    pub fn may_be_reading(&self, lull: Duration) -> bool {
        !self.reads_are_seen && self.reading.0 == Reading::Unknown && self.silence() > lull
    }

    /// Whether this program's reads can be seen, so that there is no need to guess.
    pub fn reads_are_seen(&self) -> bool {
        self.reads_are_seen
    }

    /// Goes back to guessing if a read is overdue, since a program may wait in more than one way.
    pub fn expect_read(&mut self) {
        self.reads_are_seen &= self.reading.0 != Reading::Unknown || !self.is_out_of_patience();
    }
}
