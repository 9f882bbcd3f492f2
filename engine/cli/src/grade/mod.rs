//! `dicecup grade`.

mod class;
mod confinement;
mod data;
mod destination;
mod feedback;
mod human;
mod refereed;
mod spool;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use dicecup_games::catalog::Catalog;
use dicecup_programs::class::{Failures, Graded, Grader, Judge, Named, Submission, find_submissions};
use dicecup_programs::process::{CommandLine, StartError, Strays};
use dicecup_programs::program::Match;

use self::class::{Class, Row, check_for_slips};
use self::confinement::ConfinementOptions;
use self::destination::{Destination, Format};
use self::feedback::Feedback;
use self::refereed::{ByAdapter, RefereeOptions, is_adapter};
use self::spool::Spool;
use super::game_change::GameOptions;
use super::options::ThreadsOption;
use super::program::{RunOptions, seconds};
use super::{CliError, Outcome, output};

const EXAMPLES: &str = "\
Examples:
  dicecup grade transcripts/pigs --each 'submissions/*' --build 'cc -o pig pig.c' --program ./pig
  dicecup grade transcripts/tiles --each 'repos/*/hw1' --program 'python3 tiles.py' --match expect
  dicecup grade suite --each submissions.zip --build make --program ./pig --feedback notes --out grades.csv
  dicecup grade pig.adapter.yaml --each 'class/*' --program 'python3 pig.py'

Exit codes: 0 everybody was graded, whatever the grades; 2 bad usage, a bad suite or a missing compiler.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Transcripts, and folders to search for them; or one adapter, to referee programs that roll their own dice
    #[arg(value_name = "SUITE", required = true)]
    paths: Vec<PathBuf>,

    /// The submissions' folders or zip files, as a pattern in quotes, or a download from Canvas or Moodle.
    /// Each is graded in a copy. May be repeated
    #[arg(long, value_name = "'PATTERN'", required = true)]
    each: Vec<PathBuf>,

    /// Run this in the copy first; if it fails, the submission scores 0. No shell reads it. May be repeated
    #[arg(long, value_name = "'CMD ARGS'")]
    build: Vec<CommandLine>,

    /// The program, which starts in the copy. No shell reads the command.
    #[arg(long, value_name = "'CMD ARGS'")]
    program: CommandLine,

    #[command(flatten)]
    run: RunOptions,

    /// How long each `--build` may take
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "120", requires = "build")]
    build_timeout: Duration,

    /// How long a whole submission may take; the transcripts that are left then fail
    /// [default: 300 after the build, or a fifth of `--timeout` for each transcript or game if that is more]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    total_timeout: Option<Duration>,

    #[command(flatten)]
    game: GameOptions,

    /// Write each student's report to NAME.txt in this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,

    /// The kind of report [default: human, or what the extension of `--out` says]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Write the report to this file. A CSV file then opens in Excel with every name intact
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Let `--out` and `--feedback` replace files that hold something else
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    threads: ThreadsOption,

    #[command(flatten)]
    confinement: ConfinementOptions,

    #[command(flatten)]
    referee: RefereeOptions,
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<Outcome, CliError> {
    args.threads.start()?;
    // An adapter that is not valid YAML has no keys, and its own error must show.
    let is_meant_as_one = args.referee.is_given() && args.paths.iter().all(|path| path.is_file());
    if is_meant_as_one || args.paths.iter().any(|path| is_adapter(path)) {
        if args.game.is_given() || args.run.mode != Match::default() {
            return Err(CliError::Usage(
                "`--match`, `--game` and `--set` are for transcripts, and not for an adapter".into(),
            ));
        }
        grade_by(&ByAdapter::load(&args.paths, &args.referee, catalog)?, args)?;
    } else if args.referee.is_given() {
        return Err(CliError::Usage(
            "`--games`, `--probe` and `--seed` are for an adapter, and not for transcripts".into(),
        ));
    } else {
        grade_by(&args.run.sound_suite(&args.paths, &args.game.change(catalog)?, catalog)?, args)?;
    }
    Ok(Outcome::Success)
}

fn grade_by(judge: &dyn Judge, args: &Args) -> Result<(), CliError> {
    let (submissions, warnings) = find_submissions(&args.each).map_err(CliError::Usage)?;
    warnings.iter().for_each(output::warning);
    let format = args.format.unwrap_or(Format::of(args.out.as_deref()));
    if format == Format::Gradescope && submissions.len() > 1 {
        let count = submissions.len();
        return Err(CliError::Usage(format!(
            "`--format gradescope` is for one submission, and `--each` names {count}"
        )));
    }
    let handed_out: Vec<&Path> =
        args.paths.iter().map(PathBuf::as_path).chain(args.game.other_game.iter().map(Path::new)).collect();
    let feedback =
        args.feedback.as_deref().map(|to| Feedback::prepare(to, &submissions, &handed_out, args.force)).transpose()?;
    let destination = Destination::prepare(args.out.as_deref(), format, args.force)?;
    let spool = matches!(format, Format::Json | Format::Gradescope).then(Spool::new).transpose()?;
    let keep = |at: usize, graded: &Graded| {
        feedback.iter().try_for_each(|feedback| feedback.keep(at, &submissions[at], graded))?;
        spool.iter().try_for_each(|spool| match format {
            Format::Gradescope => spool.put(at, &data::gradescope(graded)),
            _ => spool.put(at, &data::submission(&submissions[at], graded)),
        })
    };
    let (rows, failures) = with_grader(judge, args, &submissions, |grader| grade_all(grader, &submissions, keep))?;
    check_for_slips(&rows, format == Format::Gradescope)?;
    let class = Class { transcripts: judge.tests(), submissions: &submissions, rows, faults: failures.faults() };
    match (format, &spool) {
        (Format::Csv, _) => destination.csv(&data::csv(&class))?,
        (Format::Json, Some(spool)) => destination.json(&data::json(&class, spool))?,
        (Format::Gradescope, Some(spool)) => destination.json(&spool.get(0)?)?,
        _ => destination.styled(&human::report(&class))?,
    }
    feedback.iter().try_for_each(Feedback::write)
}

/// Sets up what all submissions share. None of it is left afterwards, even if a signal comes.
fn with_grader<T>(
    judge: &dyn Judge,
    args: &Args,
    submissions: &[Submission],
    work: impl FnOnce(&Grader) -> Result<T, CliError>,
) -> Result<T, CliError> {
    let named = &Named::by(args.build.iter().chain([&args.program]));
    let suite = args.paths.iter().chain(judge.tests().into_iter().map(|test| &test.path));
    let hidden = suite.chain(submissions.iter().flat_map(Submission::places)).chain(&args.feedback).chain(&args.out);
    args.run.with_check(&args.program, |check| {
        let no_room = |error| CliError::Usage(StartError::NoRoom(error).to_string());
        let folder = tempfile::Builder::new().prefix("dicecup-").tempdir().map_err(no_room)?;
        let scratch: &Path = &folder.path().canonicalize().map_err(no_room)?;
        let confinement = args.confinement.set_up(named, hidden.cloned().collect(), scratch)?;
        let Args { build: ref builds, build_timeout, total_timeout, .. } = *args;
        let strays = &Strays::adopt();
        work(&Grader { judge, check, builds, named, build_timeout, total_timeout, scratch, confinement, strays })
    })?
}

/// Grades in parallel. Each report is handed to `keep` and then dropped, so that memory does not grow with the class.
fn grade_all(
    by: &Grader,
    submissions: &[Submission],
    keep: impl Fn(usize, &Graded) -> Result<(), CliError> + Sync,
) -> Result<(Vec<Row>, Failures), CliError> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} submissions");
    let bar =
        ProgressBar::new(submissions.len() as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let failures: Mutex<Failures> = Mutex::default();
    let grade = |(at, submission): (usize, &Submission)| {
        let graded = by.grade(submission);
        let graded =
            graded.map_err(|reason| CliError::file(&submission.path, format_args!("cannot grade it: {reason}")))?;
        keep(at, &graded)?;
        failures.lock().unwrap_or_else(PoisonError::into_inner).add(at, &graded);
        bar.inc(1);
        Ok(Row::of(&graded))
    };
    let rows: Result<Vec<Row>, CliError> = if by.judge.takes_all_threads() {
        submissions.iter().enumerate().map(grade).collect()
    } else {
        // One at a time, so that nobody queues behind a submission that hangs.
        submissions.par_iter().enumerate().with_max_len(1).map(grade).collect()
    };
    bar.finish_and_clear();
    Ok((rows?, failures.into_inner().unwrap_or_else(PoisonError::into_inner)))
}
