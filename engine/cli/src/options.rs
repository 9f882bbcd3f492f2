//! Options that several commands share.

use std::path::Path;
use std::rc::Rc;

use dicecup_games::catalog::Catalog;
use dicecup_games::definition::Instance;
use dicecup_games::session::SessionError;
use dicecup_games::sim::{MAX_SEATS, Plan};
use dicecup_rules::game::Override;
use dicecup_rules::limits::ROUNDS_PER_GAME;
use dicecup_rules::text::{counted, joined, printable};

use super::CliError;

/// More threads than this only exhaust the system.
const MAX_THREADS: i64 = 1024;

#[derive(clap::Args, Default, Clone)]
pub struct SetOption {
    /// Change a setting, such as rounds=3; `dicecup list GAME` shows them. May be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub overrides: Vec<Override>,
}

impl SetOption {
    /// The game that a command line names, with these settings.
    pub fn load(&self, game: &str, catalog: &Catalog) -> Result<Rc<dyn Instance>, CliError> {
        Ok(catalog.game(game, Path::new("."), &self.overrides)?)
    }

    /// A game with these settings, for the head of a report.
    pub fn title(&self, game: &str) -> String {
        printable(&joined([game.to_owned()].into_iter().chain(self.overrides.iter().map(Override::to_string)), " "))
            .into_owned()
    }

    /// The same settings as words of a command.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.overrides.iter().flat_map(|change| ["--set".to_owned(), change.to_string()])
    }
}

#[derive(clap::Args, Default, Clone)]
pub struct ThreadsOption {
    /// How many threads to use [default: one per core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl ThreadsOption {
    /// Starts the threads that parallel work runs on. Call it once, before any such work.
    pub fn start(&self) -> Result<(), CliError> {
        let threads = self.threads.map_or(0, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        pool.map_err(|error| CliError::Usage(format!("cannot start the threads: {error}; try fewer with `--threads`")))
    }
}

// The options of every command in which bots play many games.
#[derive(clap::Args, Clone)]
pub struct SeriesOptions {
    /// The seed from which each game's own is drawn
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub set: SetOption,
    /// Stop a game that has not ended after so many rounds, unless its `rounds` says more
    #[arg(long, value_name = "N", default_value_t = ROUNDS_PER_GAME, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    pub max_rounds: u32,
    #[command(flatten)]
    pub threads: ThreadsOption,
    /// The kind of report
    #[arg(long, value_enum, default_value_t)]
    pub format: TableFormat,
}

impl SeriesOptions {
    /// A plan with no bots yet.
    pub fn plan(&self, games: u64) -> Plan {
        Plan { max_rounds: self.max_rounds, ..Plan::new(Vec::new(), games, self.seed) }
    }
}

/// What to add to the error of a game, if `--max-rounds` is what stopped it.
pub fn max_rounds_hint(was_stopped: bool) -> &'static str {
    if was_stopped { "; if it is only long, raise `--max-rounds`" } else { "" }
}

/// What a report can be, where it is a table of figures.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TableFormat {
    /// A report to read
    #[default]
    Human,
    /// Every figure, for programs
    Json,
    /// Rows for a spreadsheet
    Csv,
}

/// Refuses a table that the game does not have, or that is too large for a report.
pub fn check_seats(game: &dyn Instance, seats: usize) -> Result<(), CliError> {
    if !game.seats().contains(&seats) {
        return Err(SessionError::SeatCount { count: seats, allowed: game.seats() }.into());
    }
    if seats > MAX_SEATS {
        return Err(CliError::Usage(format!("{seats} seats are past the limit of {MAX_SEATS} for this command")));
    }
    Ok(())
}

/// A bot for each seat. Too few are repeated.
pub fn seated_bots<'a>(given: &'a [String], game: &dyn Instance, seats: usize) -> Result<Vec<&'a str>, CliError> {
    check_seats(game, seats)?;
    if given.len() > seats {
        return Err(CliError::Usage(format!(
            "{} bots are too many for {}",
            given.len(),
            counted(seats as u64, "seat")
        )));
    }
    Ok(given.iter().map(|bot| bot.strip_prefix("bot:").unwrap_or(bot)).cycle().take(seats).collect())
}
