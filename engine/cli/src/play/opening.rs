//! The options of `play` and `board`, and the game that they open.

use std::path::{Path, PathBuf};

use dicecup_games::catalog::Catalog;
use dicecup_games::session::Detail;
use dicecup_rules::dice::{Generator, fresh_seed};
use dicecup_transcripts::check::Problem;
use dicecup_transcripts::live::{LiveGame, RecordFile, ResumeError};
use dicecup_transcripts::transcript::{Failure, Lined, Recording, Transcript};

use super::driver::Driver;
use crate::command_line::{as_recording, transcript_of};
use crate::options::SetOption;
use crate::scripts::ScriptOption;
use crate::{CliError, output};

#[derive(clap::Args, Default, Clone)]
pub struct GameOptions {
    /// A game's name, or the path of a .rhai script; in a terminal, leave it out to choose
    pub game: Option<String>,

    /// Names and bots, such as Ann,bot:greedy; skips set-up and plays one game
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub players: Option<Vec<String>>,

    /// The seed of the dice [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The generator, chacha8 or libc [default: libc for Pigs without holding, else chacha8]
    #[arg(long, value_name = "NAME")]
    rng: Option<Generator>,

    /// Where the dice come from [default: seeded]
    #[arg(long, value_enum, value_name = "HOW")]
    dice: Option<Dice>,
    #[command(flatten)]
    pub set: SetOption,

    /// Keep the game as a transcript, saved after every input
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,

    /// Let --record replace a file that exists
    #[arg(long, requires = "record")]
    force: bool,

    /// Go on from a transcript, and record into it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "players", "seed", "rng", "overrides"])]
    pub resume: Option<PathBuf>,

    /// Do not pause for bots' turns and for rolls
    #[arg(long)]
    pub fast: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Dice {
    /// dicecup rolls them
    Seeded,
    /// You roll real ones, and type what they show
    Typed,
}

impl GameOptions {
    /// Refuses to record over a file, unless that is forced or `may_replace` agrees.
    pub fn check_record(&self, may_replace: impl FnOnce(&Path) -> Result<bool, CliError>) -> Result<(), CliError> {
        match self.record.as_ref().filter(|path| !self.force && path.symlink_metadata().is_ok()) {
            Some(path) if !may_replace(path)? => {
                Err(CliError::file(path, "it exists; go on from it with `--resume`, or replace it with `--force`"))
            }
            _ => Ok(()),
        }
    }

    /// The options that go on from a file in place of a new game, and still record where these do.
    pub fn resuming(&self, path: PathBuf) -> Self {
        Self { resume: Some(path), record: self.record.clone(), force: self.force, fast: self.fast, ..Self::default() }
    }

    /// The same for a later game, which has other dice and no file yet.
    pub fn for_another_game(&self) -> Self {
        Self { rng: self.rng, dice: self.dice, fast: self.fast, ..Self::default() }
    }
}

/// A new game.
pub fn fresh<'a>(
    name: &str,
    args: &GameOptions,
    detail: Detail,
    catalog: &'a Catalog,
    scripts: &'a ScriptOption,
) -> Result<Driver<'a>, CliError> {
    let game = args.set.load(name, catalog)?;
    let asks_for_seed = args.players.is_none() && game.asks_for_seed() && args.dice != Some(Dice::Typed);
    let mut named = transcript_of(name, &args.set);
    named.dice_are_typed = args.dice == Some(Dice::Typed);
    named.external_bots = catalog.program_names().map(str::to_owned).collect();
    named.seed = args.seed.or_else(|| (!asks_for_seed).then(fresh_seed)).map(Lined::unplaced);
    named.generator = Some(args.rng.unwrap_or_else(|| game.default_generator()));
    let players = args.players.iter().flatten().map(|name| Lined::unplaced(name.trim().to_owned()));
    named.players = args.players.is_some().then(|| Lined::unplaced(players.collect()));
    let recorded = as_recording(&named)?;
    Ok(Driver::new(LiveGame::new(&game, named, recorded, detail, catalog)?, scripts))
}

/// A game that goes on from a file.
pub fn resumed<'a>(
    path: &Path,
    args: &GameOptions,
    detail: Detail,
    catalog: &'a Catalog,
    scripts: &'a ScriptOption,
) -> Result<Driver<'a>, CliError> {
    let file = args.record.is_none().then(|| RecordFile::claim(path)).transpose();
    let file =
        file.map_err(|error| CliError::file(path, format_args!("{error}; to play on in a copy, add `--record FILE`")))?;
    let (transcript, text) = Transcript::load_with_text(path)?;
    if args.dice.is_some_and(|dice| (dice == Dice::Typed) != transcript.dice_are_typed) {
        return Err(CliError::file(
            path,
            "a game goes on with the kind of dice that it began with; leave out `--dice`",
        ));
    }
    let (game, label) = (transcript.load_game(catalog)?, transcript.label.clone());
    let recording = Recording::resume(&text, transcript)?;
    let file = file.map(|file| file.holding(&recording));
    let shown = |failure: &Failure| Problem::from(failure).render(&label).trim_end().to_owned();
    let (game, resumed) = LiveGame::resume(&game, recording, detail, catalog).map_err(|error| match error {
        ResumeError::Transcript(error) => error.into(),
        ResumeError::Step(failure) => CliError::Usage(format!("cannot resume {}", shown(&failure))),
        ResumeError::Eof(line) => CliError::Usage(format!(
            "cannot resume {label}:{line}: `eof` ends the input here; remove that step to go on"
        )),
    })?;
    resumed.unmet.iter().for_each(|failure| output::warning(shown(failure)));
    if let Some(error) = resumed.missing_bot {
        output::warning(format_args!("the game will stop when this bot must choose: {error}"));
    }
    let mut driver = Driver::new(game, scripts);
    (driver.file, driver.history) = (file, resumed.history);
    Ok(driver)
}
