//! `dicecup replay`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use dicecup_games::catalog::Catalog;
use dicecup_games::session::{GameResult, SessionError};
use dicecup_rules::game::PlayError;
use dicecup_rules::text::{joined, shell_word};
use dicecup_transcripts::check::{Problem, compare_snapshot};
use dicecup_transcripts::transcript::{Cause, Exchange, Input, Replay, Transcript, TranscriptError, snapshot};

use super::command_line::piped;
use super::game_change::GameOptions;
use super::output::{self, BAD};
use super::{CliError, Outcome};

const EXAMPLES: &str = "\
Examples:
  dicecup replay transcripts/tiles/two-players.yaml
  echo '{game: pigs, seed: 7, inputs: [3]}' | dicecup replay --format json
  dicecup replay game.yaml --snapshot game.snap";

#[derive(clap::Args, Default)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The transcript; stdin if it is left out or is `-`
    file: Option<PathBuf>,

    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Also compare the screen with this snapshot
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,

    /// Leave out the `expect` and `reject` steps, as for a `--game` in other words
    #[arg(long)]
    no_expect: bool,

    #[command(flatten)]
    game: GameOptions,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    /// The dialogue with each typed line in «»
    #[default]
    Screen,
    /// The dialogue's own bytes, on stdout and stderr
    Raw,
    /// The steps, rolls and results
    Json,
}

impl Args {
    pub fn of_stdin(format: Option<Format>) -> Self {
        Self { format: format.unwrap_or_default(), ..Self::default() }
    }
}

/// Reads a file, or stdin for no file or `-`.
pub fn read_transcript(file: Option<&Path>) -> Result<Transcript, CliError> {
    if let Some(file) = file.filter(|file| *file != Path::new("-")) {
        return Ok(Transcript::load(file)?);
    }
    if io::stdin().is_terminal() {
        output::diagnostic("Reading a transcript from the keyboard; end it with Ctrl-D.\n");
    }
    Ok(Transcript::from_stdin()?)
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<Outcome, CliError> {
    let mut transcript = read_transcript(args.file.as_deref())?;
    if args.no_expect {
        transcript.drop_expectations();
    }
    let replay = args.game.change(catalog)?.replay(&mut transcript, catalog);
    let replay = replay.map_err(|error| with_command(error, &transcript, args))?;

    let mut problems: Vec<Problem> = replay.failures.iter().map(Problem::from).collect();
    if let Some(path) = &args.snapshot {
        let stored = snapshot::read_named(path).map_err(|error| CliError::file(path, error))?;
        let stored = stored
            .ok_or_else(|| CliError::file(path, "there is no such snapshot; `dicecup check --update` writes them"))?;
        let screen = replay.screen();
        problems.extend((!stored.matches(&screen)).then(|| compare_snapshot(&replay, &screen, &stored, path)));
    }
    match args.format {
        Format::Screen => output::result(&replay.screen())?,
        Format::Raw => {
            output::unless_closed(
                replay.exchanges.iter().try_for_each(|exchange| output::dialogue(&exchange.printed)),
            )?;
        }
        Format::Json => output::json_result(&to_json(&replay, &problems))?,
    }
    Ok(report(&transcript, &replay, &problems))
}

/// Adds to a script's failure the command that is running, and the transcript if it came from stdin.
fn with_command(error: TranscriptError, transcript: &Transcript, args: &Args) -> CliError {
    if !matches!(*error.cause, Cause::Session(SessionError::Bot { .. } | SessionError::Play(PlayError::Script(_)))) {
        return error.into();
    }
    let words = std::env::args_os().skip(1).map(|word| format!(" {}", shell_word(&word.to_string_lossy())));
    let input = match args.file.as_deref() {
        Some(file) if file != Path::new("-") => String::new(),
        _ => piped(transcript.to_yaml().lines()),
    };
    CliError::Repeatable {
        error: CliError::from(error).into(),
        command: format!("{input}dicecup{}", joined(words, "")),
    }
}

/// Tells of a replay's warnings and problems on stderr.
pub fn report(transcript: &Transcript, replay: &Replay, problems: &[Problem]) -> Outcome {
    for warning in replay.slips.iter().chain(&replay.warnings) {
        output::warning(Problem::from(warning).render(&transcript.label).trim_end());
    }
    for problem in problems {
        output::diagnostic(&format!("{BAD}failed:{BAD:#} {}", problem.render(&transcript.label)));
    }
    if problems.is_empty() { Outcome::Success } else { Outcome::CheckFailed }
}

#[derive(Serialize)]
struct JsonReplay<'a> {
    finished: bool,
    #[serde(serialize_with = "steps")]
    steps: &'a [Exchange],
    rolls: &'a [u32],
    games: &'a [GameResult],
    passed: bool,
    failures: &'a [Problem],
    warnings: Vec<Problem>,
}

#[derive(Serialize)]
struct JsonStep<'a> {
    input: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    eof: bool,
    stdout: String,
    stderr: String,
}

/// One at a time, since there may be millions.
fn steps<S: Serializer>(exchanges: &[Exchange], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(exchanges.iter().map(|exchange| JsonStep {
        input: if let Input::Line(line) = &exchange.input.value { Some(line) } else { None },
        eof: exchange.input.value == Input::Eof,
        stdout: exchange.printed.stdout(),
        stderr: exchange.printed.stderr(),
    }))
}

fn to_json<'a>(replay: &'a Replay, problems: &'a [Problem]) -> JsonReplay<'a> {
    JsonReplay {
        finished: replay.finished,
        steps: &replay.exchanges,
        rolls: &replay.rolls,
        games: &replay.games,
        passed: problems.is_empty(),
        failures: problems,
        warnings: replay.slips.iter().chain(&replay.warnings).map(Problem::from).collect(),
    }
}
