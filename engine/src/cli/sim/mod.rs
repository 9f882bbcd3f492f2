//! `dicecup sim`.

mod data;
mod each_game;
mod human;
mod save;
mod swept;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use self::each_game::EachGame;
use super::command_line::{repeat_command, transcript_of_match};
use super::interrupt::catch_interrupt;
use super::options::{MaxRoundsOption, SetOption, TableFormat, ThreadsOption, seated_bots};
use super::progress::with_progress;
use super::scripts::ScriptOption;
use super::sweep::SweepOption;
use super::{CliError, Outcome, output};
use crate::catalog::{Catalog, CatalogError};
use crate::definition::{Definition, Instance, RunError};
use crate::dialogue::{Entrant, table_names};
use crate::game::Measure;
use crate::session::{SessionError, parse_players};
use crate::sim::{Control, FailedGame, GameLog, MAX_GAMES, Plan, Summary, simulate};
use crate::text::{counted, grouped};
use crate::transcript::Transcript;

const EXAMPLES: &str = "\
Examples:
  dicecup sim pig hold-at-20 keep-pace           Which bot is better?
  dicecup sim yahtzee my-bot.rhai --games 2000   How well does mine score?
  dicecup sim tiles greedy --seats 2 --set board=own
                                                 Is this house rule fair?
  dicecup sim pig hold-at-20 keep-pace --sweep ENOUGH=15..30
                                                 Which value of a constant is best?
  dicecup sim yatzy optimal --save best          Keep the notable games as transcripts";

/// Play many games between bots, and report who wins and whether the game is fair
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

    /// The seed from which each game's own is drawn
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    set: SetOption,
    #[command(flatten)]
    sweep: SweepOption,

    #[command(flatten)]
    limit: MaxRoundsOption,
    #[command(flatten)]
    threads: ThreadsOption,

    /// The kind of report
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,

    /// Write highest.yaml, lowest.yaml and longest.yaml into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "sweeps")]
    save: Option<PathBuf>,
    /// Write a row of CSV for each game into this file, as the games are played
    #[arg(long, value_name = "FILE")]
    each_game: Option<PathBuf>,
}

/// A run's table: who plays which game.
struct Run<'a> {
    args: &'a Args,
    definition: Arc<dyn Definition>,
    game: Rc<dyn Instance>,
    /// By seat, as the command line names them.
    bots: Vec<String>,
    entrants: Vec<Entrant>,
    plan: Plan,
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
    args.threads.start()?;
    let run = Run::new(args, catalog)?;
    if args.sweep.is_given() {
        return swept::run(&run, catalog, scripts);
    }
    if let Some(folder) = &args.save {
        std::fs::create_dir_all(folder)
            .map_err(|error| CliError::file(folder, format_args!("cannot make the folder: {error}")))?;
    }
    let (seats, control) = (run.bots.len(), Control::default());
    let mut file =
        args.each_game.as_ref().map(|path| EachGame::new(path, GameLog::columns(seats, &run.game.measures())));
    let play =
        || run.play(&control, file.as_mut().map(|file| (file, &[][..])), scripts, || catch_interrupt(&control.stop));
    let report = with_progress(args.games, "games", || control.finished.load(Relaxed), play)?;
    if report.was_interrupted() {
        output::warning(format_args!(
            "interrupted after {} of {}",
            grouped(report.summary.games),
            counted(args.games, "game")
        ));
    }
    match args.format {
        TableFormat::Human => output::styled_result(&human::report(&report))?,
        TableFormat::Json => output::json_result(&data::json(&report))?,
        TableFormat::Csv => output::result(&data::csv(&report))?,
    }
    if let Some(folder) = &args.save {
        save::notable_games(&run, &report.summary, folder, catalog)?;
    }
    Ok(Outcome::Success)
}

impl<'a> Run<'a> {
    fn new(args: &'a Args, catalog: &Catalog) -> Result<Self, CliError> {
        let definition = catalog.definition(&args.game, Path::new("."), &args.set.overrides)?;
        let game = definition.instance().map_err(CatalogError::from)?;
        let seats = args.seats.unwrap_or(args.bots.len().max(*game.seats().start()));
        let random = ["random".to_owned()];
        let bots = seated_bots(if args.bots.is_empty() { &random } else { &args.bots }, &*game, seats)?;
        let recipes = bots.iter().map(|bot| catalog.bot(bot, Path::new("."))).collect::<Result<_, _>>()?;
        let players: Vec<String> = bots.iter().map(|bot| format!("bot:{bot}")).collect();
        let entrants = parse_players(players.iter().map(String::as_str))?;
        let (bots, plan) = (
            bots.into_iter().map(str::to_owned).collect(),
            Plan { bots: recipes, games: args.games, seed: args.seed, max_rounds: args.limit.max_rounds },
        );
        Ok(Self { args, definition, game, bots, entrants, plan })
    }

    /// Says why a bot cannot play, if one cannot.
    fn check_bots(&self) -> Result<(), CliError> {
        for (seat, (recipe, entrant)) in self.plan.bots.iter().zip(&self.entrants).enumerate() {
            let refused = |error| SessionError::Bot { seat, name: entrant.shown_name(), error: Box::new(error) };
            self.game.check_bot(recipe, self.bots.len()).map_err(refused)?;
        }
        Ok(())
    }

    /// Plays the games. Each gets a row in the file, if there is one, after the cells given with it.
    fn play(
        &self,
        control: &Control,
        file: Option<(&mut EachGame, &[String])>,
        scripts: &ScriptOption,
        under_way: impl FnOnce(),
    ) -> Result<Report<'a>, CliError> {
        let names = table_names(&self.entrants);
        let play = |log: Option<&GameLog>| {
            simulate(&*self.definition, &self.plan, control, log, under_way)
                .map_err(|failure| self.explain(failure, scripts))
        };
        let tally = match file {
            // Checked first, so that a slip in a bot's name does not cost an earlier file.
            Some((file, first)) => self.check_bots().and_then(|()| file.logging(first, &names, |log| play(Some(log)))),
            None => play(None),
        }?;
        let (measures, is_one_bot) = (self.game.measures(), self.plan.is_one_bot());
        Ok(Report { args: self.args, names, measures, is_one_bot, summary: tally.summary() })
    }

    /// One game of the run, as a transcript without steps.
    fn transcript(&self, number: u64) -> Transcript {
        let players = self.plan.seating(number).bots.into_iter().map(|bot| &self.entrants[bot]);
        transcript_of_match(&self.args.game, &self.args.set, self.plan.seed_of(number), players)
    }

    fn explain(&self, failure: FailedGame, scripts: &ScriptOption) -> CliError {
        let name = |bot: usize| self.entrants[bot].shown_name();
        if let RunError::Seating { bot, error } = failure.error {
            return SessionError::Bot { seat: bot, name: name(bot), error }.into();
        }
        CliError::Repeatable {
            error: CliError::Usage(failure.message(name) + MaxRoundsOption::hint(failure.error.is_past_max_rounds()))
                .into(),
            command: repeat_command(&self.transcript(failure.number), scripts),
        }
    }
}
