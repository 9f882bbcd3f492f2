//! `dicecup play`.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use super::options::SetOption;
use super::{CliError, Outcome, output};
use crate::catalog::Catalog;
use crate::dialogue::Spoken;
use crate::dice::{Generator, fresh_seed};
use crate::limits::LINE_BYTES;
use crate::rules::with_game;
use crate::session::{Playable, Session, Setup, Waiting, parse_players};

/// Play a game
#[derive(clap::Args)]
pub struct Args {
    /// A game's name, or the path of a .rhai variant
    game: String,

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
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<Outcome, CliError> {
    let rules = args.set.load(&args.game, catalog)?;
    let asks_for_seed = args.players.is_none() && with_game!(&rules, game => game.asks_for_seed());
    let setup = Setup {
        seed: args.seed.or_else(|| (!asks_for_seed).then(fresh_seed)),
        generator: args.rng.unwrap_or_else(|| rules.default_generator()),
        forced: Vec::new(),
        players: args.players.as_ref().map(|names| parse_players(names.iter().map(String::as_str))).transpose()?,
        folder: PathBuf::from("."),
        bots_are_recorded: false,
        output_limit: None,
    };
    with_game!(&rules, game => converse(Session::new(game, &setup, catalog)?))
}

fn converse<G: Playable>(mut session: Session<G>) -> Result<Outcome, CliError> {
    let mut result = session.open();
    loop {
        output::dialogue(&session.take_output())?;
        result?;
        result = match session.waiting() {
            Waiting::Ended => return Ok(Outcome::Success),
            Waiting::Bot => session.ask_bot().and_then(|line| session.type_for_bot(&line)),
            Waiting::Person => match read_line()? {
                Some(line) => session.type_line(&line).map(|_| ()),
                None => session.end_input(),
            },
        };
    }
}

/// Reads no more of a line than the session needs to see that it is too long.
fn read_line() -> Result<Option<String>, CliError> {
    let mut bytes = Vec::new();
    io::stdin().lock().take(LINE_BYTES as u64 + 2).read_until(b'\n', &mut bytes).map_err(CliError::Input)?;
    let line = bytes.strip_suffix(b"\n").map_or(&bytes[..], |line| line.strip_suffix(b"\r").unwrap_or(line));
    Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(line).into_owned()))
}
