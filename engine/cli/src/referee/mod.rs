//! `dicecup referee`.

pub mod human;
mod json;
mod marked;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use dicecup_games::catalog::Catalog;
use dicecup_games::definition::Instance;
use dicecup_programs::process::CommandLine;
use dicecup_programs::referee::{Adapter, Referee, Summary, starter};
use dicecup_rules::text::{counted, quoted};

use super::interrupt::deferring_signals;
use super::options::ThreadsOption;
use super::program::seconds;
use super::progress::with_progress;
use super::{CliError, Outcome, output};

pub const DEFAULT_GAMES: u64 = 200;
pub const MOST_GAMES: u64 = 1_000_000;
/// The lines of the first game that are shown for a pattern that never matched.
const UNMATCHED_LINES: usize = 30;

const EXAMPLES: &str = "\
Examples:
  dicecup new adapter pig > pig.adapter.yaml
  dicecup referee pig.adapter.yaml --program 'python3 pig.py' --show
  dicecup referee pig.adapter.yaml --program 'python3 pig.py' --games 200 --probe";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The YAML file that says how to read the program's screen and answer its prompts
    #[arg(value_name = "ADAPTER")]
    adapter: PathBuf,

    /// The program to play. No shell reads the command. It runs with your rights, and is not sandboxed
    #[arg(long, value_name = "'CMD ARGS'")]
    program: CommandLine,

    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GAMES, value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,

    /// Also type illegal moves and junk, after which the program must ask again
    #[arg(long)]
    probe: bool,

    /// Play one game, and show its screen with each pattern's matches marked
    #[arg(long, conflicts_with_all = ["games", "format"])]
    show: bool,

    /// The seed of the referee's moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How long the program may take between two prompts
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    /// The kind of report
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    threads: ThreadsOption,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Each kind of fault with its shortest game, then what was checked
    #[default]
    Human,
    /// The same as one object
    Json,
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<Outcome, CliError> {
    args.threads.start()?;
    let adapter = Adapter::load(&args.adapter, catalog).map_err(CliError::Usage)?;
    let games = if args.show { 1 } else { args.games };
    let play = |interrupted: &AtomicBool| {
        let (seed, probes, timeout) = (args.seed, args.probe, args.timeout);
        let referee = Referee { adapter: &adapter, command: &args.program, games, seed, probes, timeout, interrupted };
        let played = AtomicU64::new(0);
        with_progress(games, "games", || played.load(Relaxed), || referee.run(catalog, &played))
    };
    // The programs are in process groups of their own, which Ctrl-C does not reach.
    let summary =
        deferring_signals(play).map_err(|error| CliError::Usage(format!("cannot watch for Ctrl-C: {error}")))?;
    let summary = summary.map_err(CliError::Usage)?;

    let error = adapter_error(&adapter, &summary, args.show);
    if args.show {
        output::styled_result(&marked::screen(&summary.first))?;
    }
    match args.format {
        Format::Human => output::styled_result(&human::report(&adapter, &summary, games, error.is_none()))?,
        Format::Json => output::json_result(&json::report(&adapter, &summary, error.as_deref()))?,
    }
    match error {
        Some(error) => Err(CliError::Usage(error)),
        None if summary.faults.is_empty() => Ok(Outcome::Success),
        None => Ok(Outcome::CheckFailed),
    }
}

/// What the adapter lacks, with the screen. One game is too few for every pattern to match.
pub fn adapter_error(adapter: &Adapter, summary: &Summary, is_one_game: bool) -> Option<String> {
    let label = &adapter.rules.label;
    if let Some(obstacle) = &summary.obstacle {
        let screen = human::screen(&obstacle.screen);
        return Some(format!(
            "{label}: {}\nThe end of game {}:\n{}",
            obstacle.message,
            obstacle.game,
            screen.trim_end()
        ));
    }
    let repeats = if summary.dice.repeats { ", many of them with the same dice" } else { "" };
    let games = counted(summary.games, "game") + repeats;
    let never = summary.unmatched(adapter).into_iter();
    let never: Vec<String> =
        never.map(|read| format!("{label}:{}: {} never matched in {games}\n", read.line, quoted(&read.text))).collect();
    let screen = human::screen(&summary.first.lines_up_to(summary.first.screen.len(), UNMATCHED_LINES));
    let advice = "`--show` marks what each pattern matches. One that is rare may have `{optional: true}` after it.";
    (!never.is_empty() && !is_one_game).then(|| format!("{}The end of game 1:\n{screen}{advice}", never.concat()))
}

/// What `dicecup new adapter GAME` prints.
pub fn adapter(name: &str, game: &dyn Instance) -> Result<String, CliError> {
    starter(name, game).map_err(|error| CliError::Session(error.into()))
}
