//! The options that say how to run somebody's program, and `dicecup check --program`.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use dicecup_games::catalog::Catalog;
use dicecup_programs::process::{CommandLine, Wiring};
use dicecup_programs::program::{DEFAULT_TIMEOUT, Match, ProgramCheck, Suite, shell_options};
use dicecup_rules::text::counted;
use dicecup_transcripts::check::{GameChange, Verdict, discover};

use super::interrupt::deferring_signals;
use super::{CliError, report};

const MAX_TIMEOUT_SECONDS: f64 = 86_400.0;

#[derive(clap::Args)]
#[command(next_help_heading = "Checking a program", mut_group("RunOptions", |group| group.requires("program")))]
pub struct ProgramOptions {
    /// Type the inputs into this program, and compare what it prints. No shell reads the command.
    /// It runs with your rights, and is not sandboxed
    #[arg(long, value_name = "'CMD ARGS'")]
    program: Option<CommandLine>,

    #[command(flatten)]
    run: RunOptions,
}

#[derive(clap::Args)]
pub struct RunOptions {
    /// How closely its output must match
    #[arg(long = "match", value_enum, default_value_t, value_name = "MODE")]
    pub mode: Match,

    /// How long it may take over one transcript [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// Connect it by pipes, as on a system without ptys
    #[arg(long, hide = true)]
    pipes: bool,
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= MAX_TIMEOUT_SECONDS);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or(format!("it is a number of seconds above 0, up to {MAX_TIMEOUT_SECONDS}"))
}

impl ProgramOptions {
    pub fn is_given(&self) -> bool {
        self.program.is_some()
    }

    /// The program's verdict on each transcript, if a program is given.
    pub fn judge(
        &self,
        transcripts: &[PathBuf],
        change: &GameChange,
        catalog: &Catalog,
    ) -> Result<Option<Vec<Verdict>>, CliError> {
        let Some(command) = &self.program else {
            return Ok(None);
        };
        let suite = Suite::replay(transcripts, change, catalog, self.run.mode);
        self.run.with_check(command, |check| check.judge(&suite)).map(Some)
    }
}

impl RunOptions {
    /// Does work that runs a program. Ctrl-C does not reach the program's process group, so it waits for the work.
    pub fn with_check<T>(&self, command: &CommandLine, work: impl FnOnce(ProgramCheck) -> T) -> Result<T, CliError> {
        let timeout = self.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let wiring = if self.pipes { Wiring::Pipes } else { Wiring::Terminal };
        let work = |interrupted: &AtomicBool| {
            work(ProgramCheck { command, mode: self.mode, timeout, deadline: None, wiring, interrupted })
        };
        deferring_signals(work).map_err(|error| CliError::Usage(format!("cannot watch for Ctrl-C: {error}")))
    }

    /// The same options for a shell, each after a space.
    pub fn for_shell(&self) -> String {
        let timeout = self.timeout.unwrap_or(DEFAULT_TIMEOUT);
        shell_options(self.mode, timeout, self.pipes)
    }

    /// A suite to grade by. One transcript at fault would cost every student its points, so it is refused.
    pub fn sound_suite(&self, paths: &[PathBuf], change: &GameChange, catalog: &Catalog) -> Result<Suite, CliError> {
        let found = discover(paths);
        if let Some(missing) = paths.iter().find(|path| path.try_exists().is_ok_and(|exists| !exists)) {
            return Err(CliError::file(
                missing,
                "there is no such suite; the bundled ones are in dicecup's repository, under `transcripts/`",
            ));
        }
        if let Some(empty) = found.empty.first() {
            let hint =
                if paths.len() > 1 { "; if it is a submission, put the pattern of `--each` in quotes" } else { "" };
            return Err(CliError::file(empty, format_args!("found no transcript (.yaml or .yml) in it{hint}")));
        }
        let suite = Suite::replay(&found.transcripts, change, catalog, self.mode);
        suite.verdicts().for_each(report::print_warnings);
        let at_fault: Vec<Verdict> =
            suite.verdicts().filter(|verdict| !verdict.is_ok()).cloned().chain(found.errors).collect();
        if at_fault.is_empty() {
            return Ok(suite);
        }
        let (count, failures) = (counted(at_fault.len() as u64, "transcript"), report::failures(&at_fault));
        Err(CliError::Usage(format!(
            "the suite cannot grade anybody, as {count} of it cannot be used:\n{}",
            failures.trim_end()
        )))
    }
}
