//! The reports of `dicecup check`.

mod human;
mod json;
mod junit;

pub use self::human::{failures, report as for_people};
pub use self::json::gradescope;
use dicecup_transcripts::check::Verdict;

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

pub fn print(format: Format, verdicts: &[Verdict]) -> Result<(), CliError> {
    match format {
        Format::Human => output::styled_result(&human::report(verdicts)),
        Format::Json => output::json_result(&json::report(verdicts)),
        Format::Junit => output::result(&junit::report(verdicts)?),
        Format::Gradescope => output::json_result(&json::gradescope(verdicts)),
    }
}

pub fn print_warnings(verdict: &Verdict) {
    verdict.warnings.iter().for_each(|warning| output::warning(warning.render(&verdict.label()).trim_end()));
}
