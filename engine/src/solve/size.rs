//! What a solve costs.

use std::fmt;

use crate::limits::MIB;
use crate::text::grouped;

const GIB: f64 = 1024.0 * MIB as f64;
pub const MOST_BYTES: f64 = 4.0 * GIB;
pub const MOST_STEPS: f64 = 120e9;

/// An amount of work, for a message. It is counted, so a time would mislead on another machine or another script.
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
        write!(f, "{} positions, which need {memory} and {}", grouped(self.positions), work(self.steps.max(1e6)))
    }
}
