//! `dicecup sim`.

mod data;
mod each_game;
mod human;
mod save;
mod swept;

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use dicecup_games::catalog::Catalog;
use dicecup_games::sim::{Control, Ledger, MAX_GAMES, RowFormat, RowLayout, Summary};
use dicecup_rules::dialogue::table_names;
use dicecup_rules::game::{Measure, Ranking};
use dicecup_rules::text::{counted, grouped, may_replace};

use self::each_game::EachGame;
use super::interrupt::reporting_on_interrupt;
use super::matchup::Matchup;
use super::options::{SeriesOptions, TableFormat};
use super::progress::with_progress;
use super::scripts::ScriptOption;
use super::sweep::SweepOption;
use super::{CliError, Outcome, output};

const EXAMPLES: &str = "\
Examples:
  dicecup sim pig hold-at-20 keep-pace           Which bot is better?
  dicecup sim yahtzee my-bot.rhai --games 2000   How well does mine score?
  dicecup sim tiles greedy --seats 2 --set board=own
                                                 Is this house rule fair?
  dicecup sim pig hold-at-20 keep-pace --sweep ENOUGH=15..30
                                                 Which value of a constant is best?
  dicecup sim yatzy optimal --save best          Keep the notable games as transcripts";

#[derive(clap::Args, Clone)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A game's name, or the path of a .rhai script
    game: String,

    /// Bots' names or .rhai paths, each with any @CONSTANT=VALUE; too few are repeated [default: random]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,

    /// How many play [default: the number of bots, or the fewest that the game allows]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,

    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,

    #[command(flatten)]
    sweep: SweepOption,
    #[command(flatten)]
    series: SeriesOptions,

    /// Write highest.yaml, lowest.yaml and longest.yaml into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "sweeps")]
    save: Option<PathBuf>,
    /// Write a row of CSV for each game into this file, as the games are played
    #[arg(long, value_name = "FILE")]
    each_game: Option<PathBuf>,
    /// Let those two replace files that an earlier run did not write
    #[arg(long)]
    force: bool,
}

/// A run's table: who plays which game. Any thread can report on it.
struct Run<'a> {
    args: &'a Args,
    matchup: Matchup,
    ranking: Ranking,
    /// Its seats, measures and notes.
    layout: RowLayout,
}

/// Everything that a report shows.
struct Report<'a> {
    args: &'a Args,
    names: Vec<String>,
    measures: Vec<Measure>,
    is_one_bot: bool,
    summary: Summary,
}

impl Report<'_> {
    fn was_interrupted(&self) -> bool {
        self.summary.games < self.args.games
    }
}

pub fn run(args: &Args, catalog: &Catalog, scripts: &ScriptOption) -> Result<Outcome, CliError> {
    args.series.threads.start()?;
    let run = Run::new(args, catalog)?;
    if args.sweep.is_given() {
        return swept::run(&run, catalog, scripts);
    }
    let mut file = EachGame::of(args, Vec::new(), run.layout.clone())?;
    if let Some(folder) = &args.save {
        save::prepare(args, folder)?;
    }
    let (control, ledger) = (Control::default(), run.ledger(file.as_mut(), &[]));
    let shared = catalog.shared();
    let finished = || control.finished.load(Relaxed);
    let play =
        || with_progress(args.games, "games", finished, || run.matchup.play(&control, &ledger, catalog, scripts));
    reporting_on_interrupt(&control.stop, play, || {
        let report = run.report(&ledger)?;
        print(&run, report.as_ref())?;
        if let (Some(folder), Some(report)) = (&args.save, &report) {
            save::notable_games(&run, &report.summary, folder, &shared.for_thread())?;
        }
        Ok(Outcome::Success)
    })
}

/// There is no report if Ctrl-C came before the first game's end.
fn print(run: &Run, report: Option<&Report>) -> Result<(), CliError> {
    let (args, games) = (run.args, report.map_or(0, |report| report.summary.games));
    if games < args.games {
        output::warning(format_args!("interrupted after {} of {}", grouped(games), counted(args.games, "game")));
    }
    match args.series.format {
        TableFormat::Human => output::styled_result(&report.map_or_else(|| human::without_games(run), human::report)),
        TableFormat::Json => output::json_result(&report.map_or_else(|| data::json_without_games(run), data::json)),
        TableFormat::Csv => output::result(&data::csv(&run.layout.measures, report)),
    }
}

impl<'a> Run<'a> {
    fn new(args: &'a Args, catalog: &Catalog) -> Result<Self, CliError> {
        let (random, plan) = (["random".to_owned()], args.series.plan(args.games));
        let bots = if args.bots.is_empty() { &random[..] } else { &args.bots };
        let matchup = Matchup::new(&args.game, &args.series.set, (bots, args.seats), plan, catalog)?;
        let game = matchup.game(catalog)?;
        let layout = RowLayout {
            seats: matchup.bots.len(),
            measures: game.measures(),
            notes: game.note_names().map(<[String]>::to_vec),
        };
        Ok(Self { args, matchup, ranking: game.ranking(), layout })
    }

    /// Where the games go. A sweep's rows in the file begin with its `values`.
    fn ledger<'f>(&self, file: Option<&'f mut EachGame>, values: &[String]) -> Ledger<'f> {
        let log = |file: &EachGame| RowFormat::new(values, &table_names(&self.matchup.entrants), file.layout.clone());
        file.map_or_else(Ledger::default, |file| Ledger::logging(log(file), file))
    }

    /// Closes the ledger, and sums up its games if it has any.
    fn report(&self, ledger: &Ledger) -> Result<Option<Report<'a>>, CliError> {
        let unwritten = |error| CliError::unwritten(self.args.each_game.as_deref().unwrap_or(Path::new("")), &error);
        Ok(ledger.close().map_err(unwritten)?.map(|tally| Report {
            args: self.args,
            names: table_names(&self.matchup.entrants),
            measures: self.layout.measures.clone(),
            is_one_bot: self.matchup.plan.is_one_bot(),
            summary: tally.summary(),
        }))
    }
}

/// Refuses to go on where `option` would replace a file that it did not write.
fn check_replaceable(
    args: &Args,
    path: &Path,
    option: &str,
    is_its_own: impl FnOnce(&str) -> bool,
) -> Result<(), CliError> {
    if args.force || may_replace(path, is_its_own) {
        return Ok(());
    }
    Err(CliError::file(
        path,
        format_args!("it was not written by `{option}`, so it is left alone; `--force` replaces it"),
    ))
}
