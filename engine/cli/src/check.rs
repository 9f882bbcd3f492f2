//! `dicecup check`.

use std::path::PathBuf;

use rayon::prelude::*;

use dicecup_games::catalog::Catalog;
use dicecup_rules::text::and_list;
use dicecup_transcripts::check::{Covered, Snapshots, Status, Verdict, discover, judge_by_snapshot};
use dicecup_transcripts::transcript::label_of;

use super::coverage::CoverageOptions;
use super::game_change::GameOptions;
use super::options::ThreadsOption;
use super::program::ProgramOptions;
use super::{CliError, Outcome, output, report};

const DEFAULT_FOLDER: &str = "transcripts";

const EXAMPLES: &str = "\
Examples:
  dicecup check                          Check every transcript under transcripts/
  dicecup check --update game.yaml       Write game.snap, if every `expect` holds
  dicecup check --coverage               Also show what no transcript runs of your scripts
  dicecup check --format junit > report.xml
  dicecup check transcripts/pigs --program ./pig
  dicecup check transcripts/pigs --program ./pig --game handout.rhai
  dicecup check transcripts/tiles --program 'java -cp out Tiles' --match loose --timeout 30";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Transcripts, and folders to search for them [default: transcripts]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Write the snapshots that are missing or differ, where every `expect` holds
    #[arg(long, conflicts_with = "program")]
    update: bool,

    /// Check only the `expect` and `reject` steps
    #[arg(long, conflicts_with = "update")]
    no_snapshots: bool,

    /// The kind of report
    #[arg(long, value_enum, default_value_t)]
    format: report::Format,

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    threads: ThreadsOption,

    #[command(flatten)]
    program: ProgramOptions,

    #[command(flatten)]
    coverage: CoverageOptions,
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<Outcome, CliError> {
    args.threads.start()?;
    let counted = args
        .coverage
        .are_given()?
        .then(std::sync::Arc::default)
        .map(|coverage| (catalog.counting(&coverage), coverage));
    let catalog = counted.as_ref().map_or(catalog, |(catalog, _)| catalog);
    let change = args.game.change(catalog)?;
    let default = [PathBuf::from(DEFAULT_FOLDER)];
    let paths = if args.paths.is_empty() { &default[..] } else { &args.paths };
    let mut found = discover(if args.paths.is_empty() && !default[0].exists() { &[] } else { paths });
    let snapshots = if args.update {
        found.refuse_shared_snapshots();
        Snapshots::Update
    } else if args.no_snapshots || args.program.is_given() {
        Snapshots::Ignore
    } else {
        found.shared_snapshots().for_each(output::warning);
        Snapshots::Compare
    };

    let mut verdicts: Vec<Verdict> = args.program.judge(&found.transcripts, &change, catalog)?.unwrap_or_else(|| {
        let judge = |catalog: &mut Catalog, path: &PathBuf| judge_by_snapshot(path, &change, catalog, snapshots);
        let shared = catalog.shared();
        found.transcripts.par_iter().map_init(|| shared.for_thread(), judge).collect()
    });
    verdicts.extend(found.errors);

    verdicts.iter().for_each(report::print_warnings);
    for orphan in &found.orphans {
        output::warning(format_args!(
            "{}: this snapshot has no transcript; delete it, or restore its .yaml file",
            label_of(orphan)
        ));
    }
    let covered = counted.as_ref().map(|(_, coverage)| Covered::all(coverage));
    report::print(args.format, &verdicts, covered.as_deref())?;
    let of_coverage = covered.map_or(Ok(Outcome::Success), |covered| args.coverage.judge(&covered))?;
    let empty = if verdicts.is_empty() { paths } else { &found.empty };
    if !empty.is_empty() {
        let empty = and_list(empty.iter().map(|path| label_of(path)));
        output::error(format_args!("found no transcript (.yaml or .yml) in {empty}"));
    }
    let outcome = |verdict: &Verdict| match verdict.status {
        Status::Passed | Status::Updated => Outcome::Success,
        Status::Failed => Outcome::CheckFailed,
        Status::Error => Outcome::BadInput,
    };
    Ok(verdicts.iter().map(outcome).fold(if empty.is_empty() { of_coverage } else { Outcome::CheckFailed }, Ord::max))
}
