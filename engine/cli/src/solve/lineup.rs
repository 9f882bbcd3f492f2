//! `dicecup solve --bots`.

use std::path::Path;

use dicecup_games::bot::BotSource;
use dicecup_games::catalog::Catalog;
use dicecup_games::definition::Instance;
use dicecup_games::session::SessionError;
use dicecup_rules::solve::Worth;
use dicecup_rules::text::{joined, ordinal, printable};

use crate::CliError;
use crate::layout::paragraphs;
use crate::options::seated_bots;
use crate::output::BOLD;

/// The name of the best reply.
const BEST: &str = "best";

/// Who plays, in turn order.
pub struct Lineup {
    pub names: Vec<String>,
    /// `None` for the best reply.
    pub bots: Vec<Option<BotSource>>,
}

pub fn chance(chance: f64) -> String {
    format!("{BOLD}{chance:.6}{BOLD:#} ({:.2}%)", 100.0 * chance)
}

impl Lineup {
    pub fn new(given: &[String], game: &dyn Instance, seats: usize, catalog: &Catalog) -> Result<Self, CliError> {
        let names: Vec<String> = seated_bots(given, game, seats)?.into_iter().map(str::to_owned).collect();
        let mut bots = Vec::new();
        for (seat, name) in names.iter().enumerate() {
            let bot_source =
                (!name.eq_ignore_ascii_case(BEST)).then(|| catalog.bot(name, Path::new("."))).transpose()?;
            if let Some(bot_source) = &bot_source {
                game.check_bot(bot_source, seats).map_err(|error| SessionError::Bot {
                    seat,
                    name: name.clone(),
                    error: error.into(),
                })?;
            }
            bots.push(bot_source);
        }
        Ok(Self { names, bots })
    }

    pub fn has_best(&self) -> bool {
        self.bots.iter().any(Option::is_none)
    }

    pub fn has_bot(&self) -> bool {
        self.bots.iter().any(Option::is_some)
    }

    pub fn report(&self, title: &str, order: &str, worths: &[Worth]) -> String {
        let name = |seat: usize| printable(&self.names[seat]);
        let figures = |worth: &Worth| match worth {
            Worth::ExpectedScore(score) => format!("Expected score of {}: {BOLD}{score:.6}{BOLD:#}", name(0)),
            Worth::WinChances(chances) if chances.len() == 1 => format!("Chance to win: {}", chance(chances[0])),
            Worth::WinChances(chances) => {
                let line =
                    |seat: usize| format!("  {:>4}  {}  {}", ordinal(seat + 1), chance(chances[seat]), name(seat));
                format!("Chance to win, {order}:\n{}", joined((0..chances.len()).map(line), "\n"))
            }
        };
        let ties = if self.names.len() > 1 { " Tied players share the win." } else { "" };
        let best = if self.has_best() { " `best` knows how the other plays, and makes the most of it." } else { "" };
        let meaning = paragraphs(&format!("That is exact: every roll is counted, and none is sampled.{ties}{best}"));
        format!("{title}\n\n{}\n\n{meaning}", joined(worths.iter().map(figures), "\n"))
    }
}
