//! `dicecup board`: the games on a whole screen.
//!
//! The [`host`] drives the session on a thread of its own, and turns the steps that it reports into [`frames`]. The [`app`] takes
//! keys and those frames and does no I/O, and [`draw`] shows it.

mod analyst;
mod app;
mod draw;
mod frames;
mod host;
mod levels;
mod messages;
mod remembered;
mod screen;
#[cfg(test)]
mod tests;
mod workers;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use self::app::{App, Request};
use self::draw::{LEAST_SIZE, Looks};
use self::screen::Screen;
use self::workers::{News, SharedToil, WatchedCache, Workers};
use super::play::{self, GameOptions};
use super::scripts::ScriptOption;
use super::solutions::CacheOption;
use super::{CliError, Outcome, output};

const EXAMPLES: &str = "\
Examples:
  dicecup board                        Choose a game, or continue the last one
  dicecup board yahtzee --players Ann,bot:optimal
  dicecup board farkle --set target=4000
  dicecup board --replay game.yaml

The bottom of the screen shows the keys. Every move is saved.";

const NO_TERMINAL: &str = "the board needs a terminal that can draw; `dicecup play` works in any, and on a pipe";

#[derive(clap::Args, Default)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    options: GameOptions,

    /// Step through a transcript, forwards and backwards
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "players", "seed", "rng", "dice", "overrides", "record", "resume"])]
    replay: Option<PathBuf>,
}

fn can_draw() -> bool {
    play::is_interactive() && !play::is_dumb()
}

/// Whether there is a terminal that can show the board as it is sized now.
pub fn fits_terminal() -> bool {
    let is_large = |(columns, rows): (u16, u16)| columns >= LEAST_SIZE.width && rows >= LEAST_SIZE.height;
    can_draw() && ratatui::crossterm::terminal::size().is_ok_and(is_large)
}

pub fn run(args: &Args, scripts: &ScriptOption, cache: CacheOption) -> Result<Outcome, CliError> {
    if !can_draw() {
        return Err(CliError::Usage(NO_TERMINAL.to_owned()));
    }
    let toil = SharedToil::default();
    let cache = Arc::new(WatchedCache { cache, toil: toil.clone() });
    let catalog = scripts.catalog()?.with_cache(cache).for_thread();
    let mut app = match &args.replay {
        Some(path) => App::replaying(host::replayed(path, &catalog)?, &catalog),
        None => App::new(&args.options, &catalog, play::saved_games())?,
    };
    app.preferences.has_coach = remembered::has_coach();
    let looks = Looks { has_color: play::has_color(), is_unicode: play::is_unicode() };
    // crossterm would otherwise overrule `--color always` with `NO_COLOR`, and drop bold text with the colours.
    ratatui::crossterm::style::force_color_output(true);
    let shown = screen::lend(|screen| {
        let workers = Workers::start(&catalog, scripts)?;
        let shown = show(&mut app, screen, looks, &workers, &toil);
        for news in workers.finish().try_iter() {
            if let News::Reply(reply) = news {
                app.hear(reply, Instant::now());
            }
        }
        shown
    });
    catalog.dismiss_programs();
    app.farewell.iter().try_for_each(|line| output::result(&format!("{line}\n")))?;
    shown.map_err(|error| CliError::Usage(format!("the board has stopped: {error}")))?;
    app.failure.map_or(Ok(Outcome::Success), |failure| Err(CliError::Usage(failure)))
}

fn show(app: &mut App, screen: &mut Screen, looks: Looks, workers: &Workers, toil: &SharedToil) -> io::Result<()> {
    loop {
        let had_coach = app.preferences.has_coach;
        app.tick(Instant::now());
        if app.preferences.has_coach != had_coach {
            remembered::keep_coach(!had_coach);
        }
        for request in app.take_requests() {
            match request {
                Request::Order(order) => workers.order(order),
                Request::Question(question) => workers.ask(question),
            }
        }
        if app.has_ended {
            return Ok(());
        }
        screen.draw(|frame| app.targets = draw::screen(app, frame.buffer_mut(), looks))?;
        let news = match app.patience() {
            Some(time) => workers.news.recv_timeout(time).ok(),
            None => workers.news.recv().ok(),
        };
        app.toil = *toil.lock();
        match news {
            Some(News::Input(event)) => app.take(&event?, Instant::now()),
            Some(News::Reply(reply)) => app.hear(reply, Instant::now()),
            #[cfg(unix)]
            Some(News::Stop) => screen::suspend(screen)?,
            #[cfg(unix)]
            Some(News::Continue) => screen::reclaim(screen)?,
            Some(News::Crash) => return Err(io::Error::other("dicecup has a bug, described above")),
            None => {}
        }
    }
}
