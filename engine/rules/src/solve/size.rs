//! What a solve costs.

use std::fmt;

use crate::limits::MIB;
use crate::text::{counted, grouped};

const GIB: f64 = 1024.0 * MIB as f64;
/// The most memory of a solve.
pub const MOST_BYTES: f64 = 4.0 * GIB;
const STEPS_PER_SECOND: f64 = 1e9;
pub const MOST_STEPS: f64 = 120.0 * STEPS_PER_SECOND;

/// Work that has been counted, for a message. Scripts differ too much for it to be told as a time.
pub fn work(steps: f64) -> String {
    format!("{} million units of work", grouped((steps / 1e6) as u64))
}

/// What a solve will take. It is counted from the rules, so a refusal is the same on every machine.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Size {
    /// Positions whose values are worked out.
    pub positions: u64,
    /// Memory for the tables.
    pub bytes: u64,
    /// Work, in steps of about a nanosecond on one core.
    pub steps: f64,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let memory = match self.bytes as f64 / GIB {
            gibibytes @ 1.0.. => format!("{gibibytes:.1} GiB"),
            _ => format!("{} MiB", self.bytes.div_ceil(MIB as u64)),
        };
        let seconds = self.steps / STEPS_PER_SECOND;
        let units = [(86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
        let (length, unit) = units.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "second"));
        let time = counted((seconds / length).ceil() as u64, unit);
        write!(f, "{} positions, which need {memory} and about {time} on one core", grouped(self.positions))
    }
}
