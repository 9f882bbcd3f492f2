//! `dicecup list GAME --speed`: the lines of a game's script, and of bots, that are left to Rhai.

use std::fmt::Write;
use std::rc::Rc;
use std::sync::Arc;

use dicecup_games::catalog::Catalog;
use dicecup_games::definition::Instance;
use dicecup_games::session::{Session, SessionError, Setup, Waiting};
use dicecup_rules::dialogue::Entrant;
use dicecup_rules::limits::REPLAY_OUTPUT_BYTES;
use dicecup_rules::text::{counted, printable};
use dicecup_script::Allowance;
use dicecup_script::compiler::Fallbacks;

use super::CliError;
use super::options::SetOption;

/// It plays so many games, but stops after so many moves in all.
const GAMES: u64 = 20;
const MOST_MOVES: u32 = 3000;

/// The report.
pub fn report(name: &str, bots: &[String], set: &SetOption, catalog: &Catalog) -> Result<String, CliError> {
    let fallbacks = Arc::<Fallbacks>::default();
    let catalog = catalog.with_options(|mut options| {
        (options.fallbacks, options.compiles, options.cache) = (Some(Arc::clone(&fallbacks)), true, Allowance::new(0));
        options
    });
    let catalog = catalog.for_thread();
    let game = set.load(name, &catalog)?;
    if !game.is_scripted() && bots.is_empty() {
        return Ok(format!("No script runs while {} is played, so there is nothing to compile.\n", printable(name)));
    }
    let games = counted(play(&game, bots, &catalog)?, "game");
    let mut text = String::new();
    for fallback in fallbacks.all() {
        let times = if fallback.calls == 0 { "never reached".to_owned() } else { counted(fallback.calls, "time") };
        let _ = writeln!(
            text,
            "{}:{}: {} ({times})",
            printable(&fallback.script),
            fallback.line,
            printable(&fallback.reason)
        );
    }
    Ok(if text.is_empty() {
        format!("Everything is compiled, and nothing fell back to Rhai in {games}.\n")
    } else {
        format!(
            "{text}\nA call that gets to such a line is made again by Rhai, which is far slower.\nThe counts are from {games}.\n"
        )
    })
}

/// Some fallbacks depend on values, and so show only in play. Gives the number of games that were begun.
fn play(game: &Rc<dyn Instance>, bots: &[String], catalog: &Catalog) -> Result<u64, SessionError> {
    let seats = bots.len().max(2).clamp(*game.seats().start(), *game.seats().end());
    let (random, mut moves) = (["random".to_owned()], 0..MOST_MOVES);
    for seed in 0..GAMES {
        let players = if bots.is_empty() { &random } else { bots }.iter().cycle().skip(seed as usize).take(seats);
        let (players, output_limit) = (Some(players.cloned().map(Entrant::Bot).collect()), Some(REPLAY_OUTPUT_BYTES));
        let setup = Setup { players, output_limit, ..Setup::new(Some(seed + 1), game.default_generator()) };
        let mut session = Session::new(game, &setup, catalog)?;
        session.open()?;
        while session.waiting() == Waiting::Bot {
            if moves.next().is_none() {
                return Ok(seed + 1);
            }
            let line = session.ask_bot()?;
            session.type_for_bot(&line)?;
        }
    }
    Ok(GAMES)
}
