//! Tells how long a program has been silent, and when it is waiting for a line.

use std::time::{Duration, Instant};

use super::link::Reading;

/// The bounds on how long to wait for output before looking at the program again.
const SHORTEST_TICK: Duration = Duration::from_micros(50);
const LONGEST_TICK: Duration = Duration::from_millis(20);

/// What the latest looks at one program have shown.
pub struct Watch {
    /// When something was last printed or typed.
    last_sign: Instant,
    was_in_read: bool,
}

impl Watch {
    /// Starts the silence now.
    pub fn start() -> Self {
        Self { last_sign: Instant::now(), was_in_read: false }
    }

    /// How long ago something was last printed or typed.
    pub fn silence(&self) -> Duration {
        self.last_sign.elapsed()
    }

    /// Notes that something was printed or typed.
    pub fn end_silence(&mut self) {
        self.last_sign = Instant::now();
    }

    /// How long to wait for output before the next look. It grows with the silence.
    pub fn tick(&self) -> Duration {
        (self.silence() / 4).clamp(SHORTEST_TICK, LONGEST_TICK)
    }

    /// Whether the last look found the program in a read.
    pub fn was_in_read(&self) -> bool {
        self.was_in_read
    }

    /// Notes that the read which was seen has been given its line.
    pub fn forget_read(&mut self) {
        self.was_in_read = false;
    }

    /// Takes in one look, and says whether the program is waiting for a line.
    ///
    /// A read counts once a wait for output has followed it and `heard` nothing, so that all before it has arrived. On a
    /// busy machine, a program that polls may still be caught in its brief read of a line that it has yet to answer.
    pub fn sees_waiting(&mut self, heard: bool, reading: Reading) -> bool {
        let was_in_read = std::mem::replace(&mut self.was_in_read, reading == Reading::Blocked);
        was_in_read && self.was_in_read && !heard
    }
}
