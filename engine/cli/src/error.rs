//! What ends a command with exit code 2.

use std::io;

use dicecup_games::catalog::CatalogError;
use dicecup_games::position::ValueError;
use dicecup_games::session::SessionError;
use dicecup_rules::solve::SolveError;
use dicecup_transcripts::suite::SuiteError;
use dicecup_transcripts::transcript::TranscriptError;

#[derive(Debug, thiserror::Error)]
pub enum CliError {
    #[error("{0}")]
    Usage(String),
    #[error("{path}: {reason}")]
    File { path: String, reason: String },
    #[error("cannot read the input: {0}")]
    Input(io::Error),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error(transparent)]
    Transcript(#[from] TranscriptError),
    #[error(transparent)]
    Suite(#[from] SuiteError),
    #[error(transparent)]
    Catalog(#[from] CatalogError),
    #[error(transparent)]
    Session(#[from] SessionError),
    #[error("{0}{hint}", hint = if .0.is_over_limit() { "; `--force` lifts the limits" } else { "" })]
    Solve(#[from] SolveError),
    /// A game that stopped, and the command that plays it again.
    #[error("{error}\nTo see it again, run: {command}")]
    Repeatable { error: Box<CliError>, command: String },
}

impl From<ValueError> for CliError {
    fn from(error: ValueError) -> Self {
        match error {
            ValueError::Solve(error) => error.into(),
            ValueError::Play(error) => SessionError::from(error).into(),
        }
    }
}

impl CliError {
    pub fn file(path: &std::path::Path, reason: impl std::fmt::Display) -> Self {
        Self::File { path: dicecup_transcripts::transcript::label_of(path), reason: reason.to_string() }
    }

    /// A file that cannot be written.
    pub fn unwritten(path: &std::path::Path, error: &io::Error) -> Self {
        Self::file(path, format_args!("cannot write it: {error}"))
    }

    /// Whoever read the output has seen enough, as `head` does.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}
