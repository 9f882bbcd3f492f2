//! The command line: one file per command. Only this layer prints or picks an exit code.

mod advise;
mod autograder;
mod board;
mod check;
mod command_line;
mod completions;
mod coverage;
mod error;
mod field_notes;
mod figures;
mod game_change;
mod grade;
mod interrupt;
mod layout;
mod league;
mod list;
mod matchup;
mod new;
mod notes;
mod options;
mod output;
mod play;
mod program;
mod progress;
mod referee;
mod replay;
mod report;
mod review;
mod scripts;
mod sim;
mod solutions;
mod solve;
mod speed;
mod study;
mod suite;
mod sweep;
mod train;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use dicecup_games::catalog::{self, Catalog};
use dicecup_rules::dialogue::is_script_path;
use dicecup_rules::text::shell_word;

use self::error::CliError;

const EXAMPLES: &str = "\
Examples:
  dicecup                                Choose a game and play it on the board
  dicecup play yahtzee --players Ann,bot:optimal
  dicecup < game.yaml                    Replay a transcript
  dicecup check transcripts              Check transcripts against their snapshots
  dicecup sim pig hold-at-20 keep-pace   Find out which bot is better
  dicecup study my-game.rhai             Learn whether a game is fair, tense and skilful
  dicecup solve shut-the-box             Compute best play exactly

Exit codes: 0 all is well, 1 a check failed, 2 bad usage, a bad file or a script error, 130 Ctrl-C.";

const NOTHING_TO_DO: &str = "give a command, or pipe in a transcript; `dicecup --help` has examples";

/// Play, replay, simulate and solve dice games.
#[derive(Parser)]
#[command(name = "dicecup", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// Without a command: how to print the transcript on stdin
    #[arg(long, value_enum, hide = true)]
    format: Option<replay::Format>,

    /// When to use colour; `auto` honours `NO_COLOR` and `TERM=dumb`
    #[arg(
        long,
        global = true,
        help_heading = "Options of every command",
        value_enum,
        default_value_t,
        value_name = "WHEN",
        display_order = 900
    )]
    color: clap::ColorChoice,

    #[command(flatten)]
    scripts: scripts::ScriptOption,

    #[command(flatten)]
    cache: solutions::CacheOption,
}

// Only the chosen command's options are built, which shortens every start. A doc comment on a struct of options would
// then replace the command's description.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Play a game on a full-screen board
    Board(board::Args),
    /// Play a game, in a terminal or on a pipe
    Play(play::Args),
    /// Replay a transcript, print its screen and check its `expect` steps
    Replay(replay::Args),
    /// Check transcripts against their `expect` steps and snapshots, or a program against them
    Check(check::Args),
    /// Build and check every student's program, and report the points and the class's faults
    Grade(grade::Args),
    /// Play a program that rolls its own dice, and check what it prints against the rules
    Referee(referee::Args),
    /// Compute what a game is worth under best play, exactly
    Solve(solve::Args),
    /// Compare each decision in a transcript with the best move
    Review(review::Args),
    /// Play many games between bots, and report who wins and whether the game is fair
    Sim(sim::Args),
    /// Report on a game's design: its fairness, length, skill, tension and options
    Study(study::Args),
    /// Play every pair of some bots against each other, and rank them
    League(league::Args),
    /// Learn a game by playing it, and keep the bot in a file
    Train(train::Args),
    /// List every move in one position, best first, with its value
    Advise(advise::Args),
    /// Show the bundled games and bots, or one game's rules and settings
    List(list::Args),
    /// Print a working, commented game, bot, variant or transcript to start from, or write a suite or an autograder
    New(new::Args),
    /// Print a script that completes dicecup's commands in a shell
    Completions(completions::Args),
}

/// How a command that ran to its end went.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Success = 0,
    CheckFailed = 1,
    BadInput = 2,
    /// Ctrl-C cut it short. This is the code that a shell gives for that.
    Interrupted = 130,
}

/// Runs the program on this process's arguments.
#[must_use]
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| with_likely_command(error).exit());
    output::choose_color(cli.color);
    dicecup_script::limit_heaps();
    interrupt::protect_saves();
    let catalog = cli.scripts.catalog().map(|catalog| catalog.with_cache(std::sync::Arc::new(cli.cache)));
    let outcome = match catalog.and_then(|catalog| run(cli, &catalog.for_thread())) {
        Ok(outcome) => outcome,
        Err(error) if error.is_closed_pipe() => Outcome::Success,
        Err(error) => {
            output::error(&error);
            Outcome::BadInput
        }
    };
    // One may still be thinking for a thread that nobody waits for.
    dicecup_programs::process::kill_bots();
    ExitCode::from(outcome as u8)
}

/// Newcomers name a game or a file and leave out the command.
fn with_likely_command(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand) {
        let is_game = is_script_path(word) || catalog::games().iter().any(|game| game.name.eq_ignore_ascii_case(word));
        if is_game || Path::new(word).is_file() {
            let tip = format!("try: dicecup {} {}", if is_game { "play" } else { "replay" }, shell_word(word));
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
    }
    error
}

fn run(cli: Cli, catalog: &Catalog) -> Result<Outcome, CliError> {
    match (cli.command, cli.format) {
        (None, None) if board::fits_terminal() => board::run(&board::Args::default(), &cli.scripts, cli.cache),
        (None, None) if play::is_interactive() => play::run(&play::Args::default(), catalog, &cli.scripts),
        (None, _) if io::stdin().is_terminal() => Err(CliError::Usage(NOTHING_TO_DO.to_owned())),
        (None, format) => replay::run(&replay::Args::of_stdin(format), catalog),
        (Some(_), Some(_)) => Err(CliError::Usage("put `--format` after the command".to_owned())),
        (Some(Command::Board(args)), _) => board::run(&args, &cli.scripts, cli.cache),
        (Some(Command::Play(args)), _) => play::run(&args, catalog, &cli.scripts),
        (Some(Command::Replay(args)), _) => replay::run(&args, catalog),
        (Some(Command::Check(args)), _) => check::run(&args, catalog),
        (Some(Command::Grade(args)), _) => grade::run(&args, catalog),
        (Some(Command::Referee(args)), _) => referee::run(&args, catalog),
        (Some(Command::Solve(args)), _) => solve::run(&args, catalog),
        (Some(Command::Review(args)), _) => review::run(&args, catalog),
        (Some(Command::Sim(args)), _) => sim::run(&args, catalog, &cli.scripts),
        (Some(Command::Study(args)), _) => study::run(&args, catalog, &cli.scripts),
        (Some(Command::League(args)), _) => league::run(&args, catalog, &cli.scripts),
        (Some(Command::Train(args)), _) => train::run(&args, catalog),
        (Some(Command::Advise(args)), _) => advise::run(&args, catalog),
        (Some(Command::List(args)), _) => list::run(&args, catalog),
        (Some(Command::New(args)), _) => new::run(&args, catalog),
        (Some(Command::Completions(args)), _) => completions::run(&args, Cli::command()),
    }
}
