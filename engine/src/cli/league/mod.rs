//! `dicecup league`.

mod entries;
mod report;

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use self::entries::entries;
use self::report::Report;
use super::command_line::{repeat_command, transcript_of_match};
use super::interrupt::catch_interrupt;
use super::options::{MaxRoundsOption, SetOption, TableFormat, ThreadsOption, check_seats};
use super::progress::with_progress;
use super::scripts::ScriptOption;
use super::{CliError, Outcome, output};
use crate::catalog::{Catalog, CatalogError};
use crate::dialogue::Entrant;
use crate::sim::league::{Fixture, League};
use crate::sim::{Control, MAX_GAMES};
use crate::text::counted;

const EXAMPLES: &str = "\
Examples:
  dicecup league pig hold-at-20 keep-pace greedy random
  dicecup league farkle submissions --games 2000     Every .rhai file below that folder
  dicecup league pig mine.rhai mine.rhai@ENOUGH=30 optimal --format csv

A bot that does not load, fails or runs away forfeits all its games, and the league goes on.";

/// Play every pair of some bots against each other, and rank them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A game's name, or the path of a .rhai script
    game: String,
    /// Bots' names, .rhai paths, or folders of them
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// How many games each pair plays, rounded up to even
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// The seed from which the games' own are drawn
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    set: SetOption,
    #[command(flatten)]
    limit: MaxRoundsOption,
    #[command(flatten)]
    threads: ThreadsOption,
    /// The kind of report
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
}

pub fn run(args: &Args, catalog: &Catalog, scripts: &ScriptOption) -> Result<Outcome, CliError> {
    args.threads.start()?;
    let definition = catalog.definition(&args.game, Path::new("."), &args.set.overrides)?;
    let game = definition.instance().map_err(CatalogError::from)?;
    check_seats(&*game, 2)?;
    let entries = entries(&args.bots, &*game, catalog)?;
    let (seeds, control) = (args.games.div_ceil(2), Control::default());
    catch_interrupt(&control.stop);
    let league =
        League { game: &*definition, seeds, seed: args.seed, max_rounds: args.limit.max_rounds, control: &control };
    let sound = entries.iter().filter(|entry| entry.recipe.is_ok()).count() as u64;
    let results = with_progress(
        (seeds * sound).saturating_mul(sound.saturating_sub(1)),
        "games",
        || 2 * control.finished.load(Relaxed),
        || league.play(entries.iter().map(|entry| entry.recipe.clone()).collect()),
    );

    let random = Entrant::Bot("random".to_owned());
    let command = |game: Fixture| {
        let players = game.bots.iter().map(|&bot| entries.get(bot).map_or(&random, |entry| &entry.entrant));
        repeat_command(&transcript_of_match(&args.game, &args.set, game.seed, players), scripts)
    };
    let report = Report {
        game: &args.game,
        title: args.set.title(&args.game),
        games: 2 * seeds,
        seed: args.seed,
        names: entries.iter().map(|entry| entry.name.as_str()).collect(),
        standings: results.standings(),
        results: &results,
        command: &command,
    };
    if results.was_interrupted {
        let all = counted((entries.len() * (entries.len() - 1) / 2) as u64, "pair");
        output::warning(format_args!("interrupted after {} of {all}", report.pairs().count()));
    }
    match args.format {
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
