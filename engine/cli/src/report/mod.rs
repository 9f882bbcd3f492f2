//! The reports of `dicecup check`.

pub mod coverage;
mod human;
mod json;
mod junit;

pub use self::human::{failures, report as for_people};
pub use self::json::gradescope;
use dicecup_transcripts::check::{Covered, Verdict};

use super::{CliError, output};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    /// Each failure with its diff, then a summary
    #[default]
    Human,
    /// Every transcript's status and problems
    Json,
    /// XML for CI systems
    Junit,
    /// A results.json for Gradescope, by each transcript's `points` and `group`
    Gradescope,
}

/// `covered` is there if coverage was asked for.
pub fn print(format: Format, verdicts: &[Verdict], covered: Option<&[Covered]>) -> Result<(), CliError> {
    let in_words = covered.map(|scripts| coverage::for_people(scripts, false)).unwrap_or_default();
    if matches!(format, Format::Junit | Format::Gradescope) {
        output::diagnostic(&anstream::adapter::strip_str(&in_words).to_string());
    }
    match format {
        Format::Human => output::styled_result(&[human::report(verdicts), in_words].concat()),
        Format::Json => {
            let mut report = json::report(verdicts);
            if let Some(scripts) = covered {
                report["coverage"] = coverage::json(scripts);
            }
            output::json_result(&report)
        }
        Format::Junit => output::result(&junit::report(verdicts)?),
        Format::Gradescope => output::json_result(&json::gradescope(verdicts)),
    }
}

pub fn print_warnings(verdict: &Verdict) {
    verdict.warnings.iter().for_each(|warning| output::warning(warning.render(&verdict.label()).trim_end()));
}
