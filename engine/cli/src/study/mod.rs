//! `dicecup study`.

mod data;
mod figures;
mod html;
mod human;
mod plots;
mod table;
mod words;

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use dicecup_games::catalog::{Catalog, EXPERT};
use dicecup_games::sim::{Control, MAX_GAMES};
use dicecup_rules::text::{counted, folder_of, grouped, may_replace, save_atomically};
use dicecup_transcripts::transcript::label_of;

use self::table::{Setup, Table};
use super::interrupt::reporting_on_interrupt;
use super::options::{SeriesOptions, TableFormat};
use super::progress::with_progress;
use super::scripts::ScriptOption;
use super::sweep::{SEATS, Sweep, SweepOption};
use super::{CliError, Outcome, output};

/// Each may first have to be learned.
const MOST_TABLES: usize = 1000;

const EXAMPLES: &str = "\
Examples:
  dicecup study cant-stop                         Is it fair, tense and a game of skill?
  dicecup study my-game.rhai --html report.html   The same with plots, to send to a co-designer
  dicecup study my-game.rhai --seats 2..4 --sweep target=10,20,30
                                                  Which table and which target work best?";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A game's name, or the path of a .rhai script
    game: String,

    /// Who plays, with commas between; too few are repeated
    #[arg(long, value_name = "BOT,…", value_delimiter = ',', default_value = EXPERT)]
    bots: Vec<String>,

    /// How many play, such as 3, 2..4 or 2,5 [default: 2, or the nearest that the game allows]
    #[arg(long, value_name = "N", value_parser = seat_counts)]
    seats: Option<SeatCounts>,

    /// How many games to play at each table. Half as many more are played against each weaker bot
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,

    #[command(flatten)]
    sweep: SweepOption,
    #[command(flatten)]
    series: SeriesOptions,

    /// Also write the report with plots, as one page that needs nothing else
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Let that replace a file that is no such report
    #[arg(long)]
    force: bool,
}

#[derive(Clone)]
struct SeatCounts(Vec<usize>);

fn seat_counts(text: &str) -> Result<SeatCounts, String> {
    let counts = format!("{SEATS}={text}")
        .parse::<Sweep>()?
        .values
        .iter()
        .map(|count| count.parse().ok())
        .collect::<Option<_>>();
    counts.map(SeatCounts).ok_or_else(|| "write whole numbers, such as 3, 2..4 or 2,5".to_owned())
}

/// Everything that a report shows.
struct Report<'a> {
    args: &'a Args,
    /// Those that were finished, of so many.
    tables: &'a [Table],
    planned: usize,
}

pub fn run(args: &Args, catalog: &Catalog, scripts: &ScriptOption) -> Result<Outcome, CliError> {
    args.series.threads.start()?;
    args.html.iter().try_for_each(|path| check_page(args, path))?;
    let setups = setups(args, catalog)?;
    let (control, tables) = (Control::default(), Mutex::new(Vec::new()));
    let lock = || tables.lock().unwrap_or_else(PoisonError::into_inner);
    let (all_games, done) = (setups.iter().map(Setup::games).fold(0, u64::saturating_add), table::Progress::default());
    let play = || {
        for setup in setups.iter().take_while(|_| !control.stop.load(Relaxed)) {
            let table =
                setup.play(setups.len(), (&control, &done), catalog, scripts).map_err(|error| setup.explain(error))?;
            lock().extend(table);
        }
        Ok(())
    };
    let finished = || done.load(Relaxed) + control.finished.load(Relaxed);
    reporting_on_interrupt(
        &Arc::clone(&control.stop),
        || with_progress(all_games, "games", finished, play),
        || print(&Report { args, tables: &lock(), planned: setups.len() }).map(|()| Outcome::Success),
    )
}

/// One for each number of seats and each value of a sweep. All are checked before any is played.
fn setups(args: &Args, catalog: &Catalog) -> Result<Vec<Setup>, CliError> {
    let game = args.series.set.load(&args.game, catalog)?;
    let usual = vec![args.bots.len().max(2).clamp(*game.seats().start(), *game.seats().end())];
    let counts = args.seats.as_ref().map_or(&usual, |counts| &counts.0);
    let first: Vec<String> = args.bots.iter().cycle().take(usual[0].max(args.bots.len())).cloned().collect();
    let runs = args.sweep.runs(&*game, &args.series.set, &first, args.sweep.is_given().then_some(0), catalog)?;
    runs.check_seats(args.seats.is_some())?;
    if counts.len() * runs.points.len() > MOST_TABLES {
        return Err(CliError::Usage(format!("a study has at most {} tables", grouped(MOST_TABLES as u64))));
    }
    let tables = counts.iter().flat_map(|&seats| runs.points.iter().map(move |point| (seats, point)));
    tables.map(|(seats, point)| Setup::new(args, (&runs, point), (seats, counts.len() > 1), catalog)).collect()
}

/// Refuses a page that could not be written, or would replace another kind of file, before the games and not after.
fn check_page(args: &Args, path: &Path) -> Result<(), CliError> {
    if !folder_of(path).is_dir() || path.is_dir() {
        return Err(CliError::file(path, "it must be a file in a folder that exists"));
    }
    if args.force || may_replace(path, |head| head.contains(html::GENERATOR)) {
        return Ok(());
    }
    Err(CliError::file(path, "it was not written by `--html`, so it is left alone; `--force` replaces it"))
}

fn print(report: &Report) -> Result<(), CliError> {
    let Report { args, tables, planned } = *report;
    if tables.len() < planned {
        output::warning(format_args!("interrupted after {} of {}", tables.len(), counted(planned as u64, "table")));
    }
    let printed = match args.series.format {
        TableFormat::Human => output::styled_result(&human::report(report)),
        TableFormat::Json => output::json_result(&data::json(report)),
        TableFormat::Csv => output::result(&data::csv(report)),
    };
    if let Some(path) = args.html.as_deref().filter(|_| !tables.is_empty()) {
        check_page(args, path)?;
        save_atomically(path, html::page(report)).map_err(|error| CliError::unwritten(path, &error))?;
        output::diagnostic(&format!("Saved {}\n", label_of(path)));
    }
    printed
}
