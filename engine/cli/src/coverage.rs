//! The options of `check` that count what runs of each script.

use std::path::PathBuf;

use dicecup_rules::text::may_replace;
use dicecup_transcripts::check::Covered;

use super::{CliError, Outcome, output, report};

#[derive(clap::Args)]
#[command(next_help_heading = "Coverage")]
pub struct CoverageOptions {
    /// Report the lines and branches of each script that no transcript runs
    #[arg(long, conflicts_with = "program")]
    coverage: bool,

    /// Also write them as LCOV, for editors and CI
    #[arg(long, value_name = "FILE", conflicts_with = "program")]
    lcov: Option<PathBuf>,

    /// Fail if less than this share of any script's lines has run
    #[arg(long, value_name = "PERCENT", conflicts_with = "program", value_parser = percent)]
    min_coverage: Option<f64>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|share| (0.0..=100.0).contains(share))
        .ok_or("it must be a number from 0 to 100")
}

impl CoverageOptions {
    /// Whether any is given. A file that `--lcov` should not replace is refused here, before the work.
    pub fn are_given(&self) -> Result<bool, CliError> {
        if let Some(path) = self.lcov.as_ref().filter(|path| !may_replace(path, |start| start.starts_with("TN:"))) {
            return Err(CliError::file(path, "it is no LCOV file, and would be lost; name another"));
        }
        Ok(self.coverage || self.lcov.is_some() || self.min_coverage.is_some())
    }

    /// Writes the file, and holds the scripts to the least share.
    pub fn judge(&self, scripts: &[Covered]) -> Result<Outcome, CliError> {
        self.lcov.iter().try_for_each(|path| report::coverage::write_lcov(path, scripts))?;
        let Some(least) = self.min_coverage else { return Ok(Outcome::Success) };
        let short: Vec<&Covered> = scripts.iter().filter(|script| script.percent() < least).collect();
        for script in &short {
            output::error(format_args!("{}: less than {least}% of its lines have run", script.label));
        }
        if scripts.is_empty() {
            output::error("`--min-coverage` has nothing to measure, since no transcript uses a script");
        }
        Ok(if short.is_empty() && !scripts.is_empty() { Outcome::Success } else { Outcome::CheckFailed })
    }
}
