//! Which program to check, and how.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::process::{CommandLine, Wiring};

/// How closely a program must follow the engine.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Match {
    /// stdout and stderr byte for byte, and exit code 0
    #[default]
    Exact,
    /// The same, ignoring letter case, white space, colour and curly quotes
    Loose,
    /// Only the `expect` steps, which may be in the program's own words
    Expect,
}

impl Match {
    /// As `--match` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Loose => "loose",
            Self::Expect => "expect",
        }
    }
}

/// How long a program may take over one transcript, unless the user says otherwise.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// A program, and how to judge it.
#[derive(Clone, Copy)]
pub struct ProgramCheck<'a> {
    /// What to run.
    pub command: &'a CommandLine,
    /// How closely its output must match.
    pub mode: Match,
    /// How long it may take over one transcript.
    pub timeout: Duration,
    /// When the time for all transcripts together is over.
    pub deadline: Option<Instant>,
    /// What to connect it to first.
    pub wiring: Wiring,
    /// Once this is set, the runs end at once and their verdicts mean nothing.
    pub interrupted: &'a AtomicBool,
}

/// The options that differ from their defaults, for a shell, each after a space.
pub fn shell_options(mode: Match, timeout: Duration, uses_pipes: bool) -> String {
    let options = [
        (mode != Match::Exact).then(|| format!(" --match {}", mode.name())),
        (timeout != DEFAULT_TIMEOUT).then(|| format!(" --timeout {}", timeout.as_secs_f64())),
        uses_pipes.then(|| " --pipes".to_owned()),
    ];
    options.into_iter().flatten().collect()
}
