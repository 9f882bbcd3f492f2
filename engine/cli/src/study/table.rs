//! One table of a study: its games, and those against weaker bots.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::{Map, Value};

use dicecup_games::bot::BotSource;
use dicecup_games::catalog::{Catalog, EXPERT};
use dicecup_games::sim::study::{Finding, Judge, Study, findings};
use dicecup_games::sim::{Control, Ledger, Summary, Tally};
use dicecup_rules::game::side_count;
use dicecup_rules::text::counted;

use super::Args;
use crate::CliError;
use crate::matchup::Matchup;
use crate::scripts::ScriptOption;
use crate::sweep::{Point, Runs};

/// The weaker players: each one's name, and its bot.
pub const RIVALS: [(&str, &str); 3] = [("random", "random"), ("greedy", "greedy"), ("slipping", "expert@SLIP=0.2")];
/// A quarter of the games are judged, but at least so many.
const LEAST_JUDGED: u64 = 1000;

/// The games of the runs that are over.
pub type Progress = AtomicU64;

/// Which table it is.
#[derive(Clone)]
pub struct Name {
    pub seats: usize,
    pub values: Map<String, Value>,
    /// What tells it from the others. It is empty if there are none.
    pub label: String,
}

/// A table before it is played.
pub struct Setup {
    name: Name,
    main: Matchup,
    /// One for each of [`RIVALS`], unless there is nothing to decide.
    against: Vec<Matchup>,
}

/// What it has shown.
pub struct Table {
    pub name: Name,
    /// Its bots, unless they are all `expert` or all `optimal`.
    pub other_bots: Option<Vec<String>>,
    pub summary: Summary,
    pub study: Study,
    /// By rival. With several sides the first is `expert`'s, and with one all are that rival.
    pub against: Vec<Summary>,
    pub findings: Vec<Finding>,
    pub are_bots_equal: bool,
    /// The first games, whose moves were valued.
    pub judged_games: u64,
}

impl Setup {
    pub fn new(
        args: &Args,
        (runs, point): (&Runs, &Point),
        (seats, do_seats_vary): (usize, bool),
        catalog: &Catalog,
    ) -> Result<Self, CliError> {
        let (seats, swept) = (point.seats.unwrap_or(seats), runs.label(point));
        let label = if do_seats_vary {
            format!("{} {swept}", counted(seats as u64, "seat")).trim_end().to_owned()
        } else {
            swept
        };
        let name = Name { seats, values: runs.values(point), label };
        let matchup = |bots: &[String], games: u64| {
            let matchup = Matchup::new(&args.game, &point.set, (bots, Some(seats)), args.series.plan(games), catalog);
            matchup.and_then(|it| it.check_bots(catalog).map(|()| it)).map_err(|error| at(&name, error))
        };
        let mut main = matchup(&point.bots_for(seats, &args.bots), args.games)?;
        let has_solution = main.plan.bots.iter().any(|bot| matches!(bot, BotSource::Optimal(_)));
        main.plan.judge = Some(Judge {
            experts: Arc::clone(catalog.experts()),
            games: LEAST_JUDGED.max(args.games / 4),
            has_solution,
        });
        let game = main.game(catalog)?;
        let (sides, good) = (side_count(seats, game.teams()), if has_solution { "optimal" } else { EXPERT });
        let rivals = RIVALS.iter().filter(|_| game.has_decisions()).map(|&(_, rival)| {
            let bots: Vec<String> =
                (0..seats).map(|seat| if sides > 1 && seat % sides == 0 { good } else { rival }.to_owned()).collect();
            matchup(&bots, args.games.div_ceil(2))
        });
        Ok(Self { against: rivals.collect::<Result<_, _>>()?, name, main })
    }

    pub fn games(&self) -> u64 {
        self.against.iter().chain([&self.main]).map(|matchup| matchup.plan.games).sum()
    }

    /// An error with the table that had it.
    pub fn explain(&self, error: CliError) -> CliError {
        at(&self.name, error)
    }

    /// Plays it as one of so many tables. Gives nothing if it is stopped.
    pub fn play(
        &self,
        tables: usize,
        (control, done): (&Control, &Progress),
        catalog: &Catalog,
        scripts: &ScriptOption,
    ) -> Result<Option<Table>, CliError> {
        let mut tallies: Vec<Tally> = Vec::new();
        for matchup in [&self.main].into_iter().chain(&self.against) {
            let ledger = Ledger::default();
            matchup.play(control, &ledger, catalog, scripts)?;
            if control.stop.load(Relaxed) {
                return Ok(None);
            }
            done.fetch_add(control.finished.swap(0, Relaxed), Relaxed);
            tallies.extend(ledger.close().ok().flatten());
        }
        let (Some(study), summary) = (tallies[0].study(), tallies[0].summary()) else { return Ok(None) };
        let (against, are_bots_equal): (Vec<Summary>, _) =
            (tallies[1..].iter().map(Tally::summary).collect(), self.main.plan.is_one_bot());
        let is_good =
            are_bots_equal && [EXPERT, "optimal"].iter().any(|good| self.main.bots[0].eq_ignore_ascii_case(good));
        let findings = findings(&summary, &study, against.first(), are_bots_equal, tables);
        let other_bots = (!is_good).then(|| self.main.bots.clone());
        let judged_games = self.main.plan.judge.as_ref().map_or(0, |judge| judge.games.min(summary.games));
        Ok(Some(Table {
            name: self.name.clone(),
            other_bots,
            summary,
            study,
            against,
            findings,
            are_bots_equal,
            judged_games,
        }))
    }
}

fn at(name: &Name, error: CliError) -> CliError {
    if name.label.is_empty() { error } else { CliError::Usage(format!("with {}: {error}", name.label)) }
}

impl Table {
    /// Whether sides play against each other.
    pub fn is_contest(&self) -> bool {
        self.summary.sides > 1
    }

    /// The chance of each side, if all are equal.
    pub fn equal_share(&self) -> f64 {
        (1.0 - self.summary.no_winner_rate) / self.summary.sides as f64
    }

    pub fn decisions_per_player(&self) -> f64 {
        self.summary.decisions as f64 / self.summary.games as f64 / self.name.seats as f64
    }
}
