//! `dicecup play`.

mod driver;
mod opening;
mod pipe;
mod terminal;

use std::io::{self, IsTerminal};

use dicecup_games::session::Detail;

pub use driver::{Driver, in_words, saved_games};
pub use opening::{GameOptions, fresh, resumed};
pub use terminal::{has_color, is_dumb, is_unicode, pip_row};

use self::terminal::Terminal;
use super::scripts::ScriptOption;
use super::{CliError, Outcome};
use dicecup_games::catalog::Catalog;

const EXAMPLES: &str = "\
Examples:
  dicecup play tiles
  dicecup play yahtzee --players Ann,bot:optimal --record game.yaml
  dicecup play --resume game.yaml
  dicecup play shut-the-box --seed 7 --set tiles=12
  dicecup play yahtzee --dice typed    Keep score and get hints, with real dice
  printf '2\\n2022\\n' | dicecup play pigs

In a terminal, any prompt also takes /help, /hint, /undo, /save FILE and /quit.";

#[derive(clap::Args, Default)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    options: GameOptions,
}

/// Whether a person is at both ends.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn run(args: &Args, catalog: &Catalog, scripts: &ScriptOption) -> Result<Outcome, CliError> {
    let args = &args.options;
    if is_interactive() {
        Terminal::lend(!args.fast, |terminal| play(args, Some(terminal), catalog, scripts))?;
    } else {
        play(args, None, catalog, scripts)?;
    }
    Ok(Outcome::Success)
}

fn play(
    args: &GameOptions,
    mut terminal: Option<&mut Terminal>,
    catalog: &Catalog,
    scripts: &ScriptOption,
) -> Result<(), CliError> {
    let mut driver = match (&args.resume, &args.game, &mut terminal) {
        (Some(path), ..) => resumed(path, args, Detail::Lines, catalog, scripts)?,
        (None, Some(game), _) => fresh(game, args, Detail::Lines, catalog, scripts)?,
        (None, None, Some(terminal)) => match terminal.choose_game()? {
            Some(game) => fresh(&game, args, Detail::Lines, catalog, scripts)?,
            None => return Ok(()),
        },
        (None, None, None) => return Err(CliError::Usage("name a game to play; `dicecup list` shows them".to_owned())),
    };
    args.check_record(|path| terminal.as_mut().map_or(Ok(false), |terminal| terminal.may_replace(path)))?;
    if let Some(path) = &args.record {
        driver.record_in(path)?;
    }
    let result = match &mut terminal {
        Some(terminal) => terminal.play(&mut driver),
        None => pipe::play(&mut driver),
    };
    driver.finish(result)
}
