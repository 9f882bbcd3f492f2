//! The kinds of report, and where one goes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dicecup_rules::text::{Replacement, may_replace};
use dicecup_transcripts::transcript::label_of;

use crate::{CliError, output};

/// Without it, Excel reads a CSV file in the system's old encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A row for each submission, then the class's faults
    Human,
    /// A row for each submission, with a column for each transcript
    Csv,
    /// Every submission's points and problems, and the class's faults
    Json,
    /// A results.json for Gradescope, of one submission
    Gradescope,
}

impl Format {
    /// The one that a file's name suggests.
    pub fn of(file: Option<&Path>) -> Self {
        match file.and_then(Path::extension).map(std::ffi::OsStr::to_ascii_lowercase) {
            Some(extension) if extension == "csv" => Self::Csv,
            Some(extension) if extension == "json" => Self::Json,
            _ => Self::Human,
        }
    }

    /// How such a report begins, without white space.
    fn openings(self) -> &'static [&'static str] {
        match self {
            Self::Human => &["SubmissionPointsFaults"],
            Self::Csv => &["submission,points,max_points", "submission,id,points,max_points"],
            Self::Json => &[r#"{"submissions":[{"name":"#],
            Self::Gradescope => &[r#"{"tests":[{"name":"#],
        }
    }
}

/// Stdout, or the file of `--out`.
pub struct Destination(Option<PathBuf>);

impl Destination {
    /// Tries the file before any time is spent on grading, and leaves it as it is.
    pub fn prepare(file: Option<&Path>, format: Format, force: bool) -> Result<Self, CliError> {
        if let Some(path) = file {
            let is_report = |head: &str| {
                let head: String = head.split_whitespace().collect();
                format.openings().iter().any(|opening| head.starts_with(opening))
            };
            if !force && !may_replace(path, is_report) {
                return Err(CliError::file(path, "it exists, and is no report of this kind; `--force` replaces it"));
            }
            Replacement::of(path).map_err(|error| CliError::unwritten(path, &error))?;
        }
        Ok(Self(file.map(Path::to_owned)))
    }

    pub fn styled(&self, text: &str) -> Result<(), CliError> {
        self.save(|file| write!(file, "{}", anstream::adapter::strip_str(text)))
            .unwrap_or_else(|| output::styled_result(text))
    }

    pub fn csv(&self, text: &str) -> Result<(), CliError> {
        self.save(|file| write!(file, "{BYTE_ORDER_MARK}{text}")).unwrap_or_else(|| output::result(text))
    }

    pub fn json(&self, value: &impl serde::Serialize) -> Result<(), CliError> {
        self.save(|file| output::write_json(file, value)).unwrap_or_else(|| output::json_result(value))
    }

    fn save(&self, write: impl FnOnce(&mut Replacement) -> io::Result<()>) -> Option<Result<(), CliError>> {
        let path = self.0.as_deref()?;
        let saved = Replacement::of(path).and_then(|mut file| write(&mut file).and_then(|()| file.finish()));
        let saved = saved.inspect(|()| output::diagnostic(&format!("Saved {}\n", label_of(path))));
        Some(saved.map_err(|error| CliError::unwritten(path, &error)))
    }
}
