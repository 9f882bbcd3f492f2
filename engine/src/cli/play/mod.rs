//! `dicecup play`.

mod pipe;
mod record_file;
mod sitting;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use self::record_file::RecordFile;
use self::sitting::{Beginning, Sitting};
use self::terminal::Terminal;
use super::command_line::{transcript_of, with_script_embedded};
use super::options::SetOption;
use super::scripts::ScriptOption;
use super::{CliError, Outcome};
use crate::catalog::Catalog;
use crate::dialogue::Spoken;
use crate::dice::{Generator, fresh_seed};
use crate::rules::{Rules, with_game};
use crate::transcript::{Lined, Recording, Transcript};

const EXAMPLES: &str = "\
Examples:
  dicecup play tiles
  dicecup play yahtzee --players Ann,bot:optimal --record game.yaml
  dicecup play --resume game.yaml
  dicecup play shut-the-box --seed 7 --set tiles=12
  printf '2\\n2022\\n' | dicecup play pigs

In a terminal, any prompt also takes /help, /hint, /undo, /save FILE and /quit.";

/// Play a game, in a terminal or on a pipe
#[derive(clap::Args, Default)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A game's name, or the path of a .rhai variant; in a terminal, leave it out to choose
    game: Option<String>,

    /// Names and bots, such as Ann,bot:greedy; skips set-up and plays one game
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    players: Option<Vec<String>>,

    /// The seed of the dice [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The generator, chacha8 or libc [default: libc for Pigs without holding, else chacha8]
    #[arg(long, value_name = "NAME")]
    rng: Option<Generator>,

    #[command(flatten)]
    set: SetOption,

    /// Keep the game as a transcript, saved after every input
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Let --record replace a file that exists
    #[arg(long, requires = "record")]
    force: bool,

    /// Go on from a transcript, and record into it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "players", "seed", "rng", "overrides"])]
    resume: Option<PathBuf>,

    /// Do not pause for bots' turns and for rolls
    #[arg(long)]
    fast: bool,
}

/// Whether a person is at both ends.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn run(args: &Args, catalog: &Catalog, scripts: &ScriptOption) -> Result<Outcome, CliError> {
    let mut terminal = is_interactive().then(|| Terminal::new(!args.fast)).transpose()?;
    let (rules, beginning) = match (&args.resume, &args.game, &mut terminal) {
        (Some(path), ..) => resumed(path, catalog)?,
        (None, Some(game), _) => fresh(game, args, catalog)?,
        (None, None, Some(terminal)) => match terminal.choose_game()? {
            Some(game) => fresh(&game, args, catalog)?,
            None => return Ok(Outcome::Success),
        },
        (None, None, None) => return Err(CliError::Usage("name a game to play; `dicecup list` shows them".to_owned())),
    };
    if let Some(path) = args.record.as_ref().filter(|path| !args.force && path.symlink_metadata().is_ok()) {
        let agreed = terminal.as_mut().map(|terminal| terminal.may_replace(path)).transpose()?;
        if agreed != Some(true) {
            return Err(CliError::file(path, "it exists; go on from it with `--resume`, or replace it with `--force`"));
        }
    }
    let file = match (&args.record, &args.resume, &beginning) {
        (Some(path), ..) => Some(RecordFile::new(path)),
        (None, Some(path), Beginning::Resumed(recording)) => Some(RecordFile::holding(path, recording)),
        _ => None,
    };
    with_game!(&rules, game => {
        let mut sitting = Sitting::begin(game, &rules, beginning, file, catalog, scripts)?;
        let result = match &mut terminal {
            Some(terminal) => terminal.play(&mut sitting),
            None => pipe::play(&mut sitting),
        };
        sitting.save();
        result.map(|()| Outcome::Success)
    })
}

fn fresh(game: &str, args: &Args, catalog: &Catalog) -> Result<(Rules, Beginning), CliError> {
    let rules = args.set.load(game, catalog)?;
    let asks_for_seed = args.players.is_none() && with_game!(&rules, game => game.asks_for_seed());
    let mut named = transcript_of(game, &args.set);
    named.seed = args.seed.or_else(|| (!asks_for_seed).then(fresh_seed)).map(Lined::unplaced);
    named.generator = Some(args.rng.unwrap_or_else(|| rules.default_generator()));
    let players = args.players.iter().flatten().map(|name| Lined::unplaced(name.trim().to_owned()));
    named.players = args.players.is_some().then(|| Lined::unplaced(players.collect()));
    let recorded = with_script_embedded(&named)?.into();
    Ok((rules, Beginning::Fresh { named, recorded }))
}

fn resumed(path: &Path, catalog: &Catalog) -> Result<(Rules, Beginning), CliError> {
    let (transcript, text) = Transcript::load_with_text(path)?;
    Ok((transcript.rules(catalog)?, Beginning::Resumed(Recording::resume(&text, transcript)?)))
}
