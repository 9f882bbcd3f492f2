//! The public Rust API. Everything here is promised for good, so it is small and shows no fields.

use std::path::Path;
use std::str::FromStr;

use crate::catalog::Catalog;
use crate::check::Problem;
use crate::transcript::{self, TranscriptError};

/// A game, its dice and the lines typed into it, as a YAML file gives them.
#[derive(Debug, Clone)]
pub struct Transcript(transcript::Transcript);

impl Transcript {
    /// Reads a file. The paths in it are relative to its folder.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is not a transcript.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        transcript::Transcript::load(path.as_ref()).map(Self).map_err(Error)
    }

    /// Plays it from the start. A step that does not hold is no error: see [`Replay::passed`].
    ///
    /// Scripts run under the sandbox's limit on operations, but the watchdog that also bounds their
    /// time and memory belongs to the program. Use that for scripts that you do not trust.
    ///
    /// # Errors
    ///
    /// If its game or a bot cannot be loaded, a script fails, a forced roll is impossible, or a
    /// limit is passed.
    pub fn replay(&self) -> Result<Replay, Error> {
        let replay = self.0.replay(&Catalog::default()).map_err(Error)?;
        let failures = replay.failures.iter().map(|failure| Problem::from(failure).render(&self.0.label));
        Ok(Replay { screen: replay.screen(), finished: replay.finished, failures: failures.collect() })
    }
}

/// Reads YAML text. The paths in it are relative to the working folder.
impl FromStr for Transcript {
    type Err = Error;

    fn from_str(yaml: &str) -> Result<Self, Error> {
        transcript::Transcript::from_stream(yaml.as_bytes(), "<text>").map(Self).map_err(Error)
    }
}

/// What a transcript did.
#[derive(Debug, Clone)]
pub struct Replay {
    screen: String,
    finished: bool,
    failures: Vec<String>,
}

impl Replay {
    /// The dialogue with each typed line in `«»`: what a snapshot holds.
    #[must_use]
    pub fn screen(&self) -> &str {
        &self.screen
    }

    /// Whether the dialogue ended. If not, it waits at the prompt where the inputs ran out.
    #[must_use]
    pub fn finished(&self) -> bool {
        self.finished
    }

    /// Whether every step held.
    #[must_use]
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }

    /// A message for each step that did not hold, with its file and line.
    #[must_use]
    pub fn failures(&self) -> &[String] {
        &self.failures
    }
}

/// Why a transcript could not be read or replayed. Its message names the file, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(TranscriptError);

// Programs may rely on these, so they are part of the promise.
const _: () = {
    const fn can_cross_threads<T: Send + Sync + 'static>() {}
    can_cross_threads::<(Transcript, Replay, Error)>();
};
