//! `dicecup league`.

mod entries;
mod report;

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use dicecup_games::catalog::Catalog;
use dicecup_games::sim::league::{Fixture, League, Results};
use dicecup_games::sim::{Control, MAX_GAMES};
use dicecup_rules::dialogue::Entrant;
use dicecup_rules::text::counted;

use self::entries::{Entry, entries};
use self::report::Report;
use super::command_line::{repeat_command, transcript_of_match};
use super::interrupt::reporting_on_interrupt;
use super::options::{SeriesOptions, TableFormat, check_seats};
use super::progress::with_progress;
use super::scripts::ScriptOption;
use super::{CliError, Outcome, output};

const EXAMPLES: &str = "\
Examples:
  dicecup league pig hold-at-20 keep-pace greedy random
  dicecup league farkle submissions --games 2000     Every .rhai file below that folder
  dicecup league pig mine.rhai mine.rhai@ENOUGH=30 optimal --format csv

A bot that does not load, fails or runs away forfeits all its games, and the league goes on.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A game's name, or the path of a .rhai script
    game: String,
    /// Bots' names, .rhai paths, or folders of them
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<OsString>,
    /// How many games each pair plays, rounded up to even
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    #[command(flatten)]
    series: SeriesOptions,
}

pub fn run(args: &Args, catalog: &Catalog, scripts: &ScriptOption) -> Result<Outcome, CliError> {
    args.series.threads.start()?;
    let definition = catalog.definition(&args.game, Path::new("."), &args.series.set.overrides)?;
    let game = catalog.open(&definition)?.instance;
    check_seats(&*game, 2)?;
    let entries = entries(&args.bots, &*game, catalog)?;
    let (seeds, control) = (args.games.div_ceil(2), Control::default());
    let max_rounds = args.series.max_rounds;
    let league = League { game: &*definition, seeds, seed: args.series.seed, max_rounds, control: &control };
    let bots: Vec<_> = entries.iter().map(|entry| entry.bot_source.clone()).collect();
    let (results, sound) = (Mutex::new(league.blank_results(&bots)), bots.iter().flatten().count() as u64);
    let play = || {
        let games = (seeds * sound).saturating_mul(sound.saturating_sub(1));
        with_progress(games, "games", || 2 * control.finished.load(Relaxed), || league.play(&bots, &results));
        Ok(())
    };
    let report = || report(args, &entries, &results.lock().unwrap_or_else(PoisonError::into_inner), scripts);
    reporting_on_interrupt(&control.stop, play, report)
}

fn report(args: &Args, entries: &[Entry], results: &Results, scripts: &ScriptOption) -> Result<Outcome, CliError> {
    let random = Entrant::Bot("random".to_owned());
    let command = |game: Fixture| {
        let [first, second] =
            game.bots.map(|bot| entries.get(bot).map_or(Some(&random), |entry| entry.entrant.as_ref()));
        let transcript = transcript_of_match(&args.game, &args.series.set, game.seed, [first?, second?].into_iter());
        Some(repeat_command(&transcript, scripts))
    };
    let report = Report {
        game: &args.game,
        title: args.series.set.title(&args.game),
        games: 2 * args.games.div_ceil(2),
        seed: args.series.seed,
        names: entries.iter().map(|entry| entry.name.as_str()).collect(),
        standings: results.standings(),
        results,
        command: &command,
    };
    if results.was_interrupted {
        let all = counted((entries.len() * (entries.len() - 1) / 2) as u64, "pair");
        output::warning(format_args!("interrupted after {} of {all}", report.pairs().count()));
    }
    match args.series.format {
        TableFormat::Human => output::styled_result(&report.human())?,
        TableFormat::Json => output::json_result(&report.json())?,
        TableFormat::Csv => output::result(&report.csv())?,
    }
    Ok(match report.first_failed_game() {
        Some(failure) => {
            output::error(failure);
            Outcome::BadInput
        }
        None => Outcome::Success,
    })
}
