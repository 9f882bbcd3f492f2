//! `dicecup sim --sweep`.

use std::sync::Arc;

use dicecup_games::catalog::Catalog;
use dicecup_games::sim::{Control, RowFormat};
use dicecup_rules::game::Ranking;
use dicecup_rules::text::{and_list, counted};

use super::each_game::EachGame;
use super::{Args, Report, Run, data};
use crate::layout::estimate_figures;
use crate::output::BOLD;
use crate::scripts::ScriptOption;
use crate::sweep::{Best, Figure, Found, Point};
use crate::{CliError, Outcome};

/// `base` is the run without any value of the sweep.
pub fn run(base: &Run, catalog: &Catalog, scripts: &ScriptOption) -> Result<Outcome, CliError> {
    let (args, seats) = (base.args, base.bots.len());
    let runs = args.sweep.runs(&*base.game(catalog)?, &args.set, &base.bots, Some(0), catalog)?;
    let args_at =
        |point: &Point| Args { set: point.set.clone(), bots: point.bots.clone(), seats: Some(seats), ..args.clone() };
    let columns = runs.names().chain(RowFormat::columns(seats, &[])).collect();
    let mut file = EachGame::of(args, columns)?;
    let title = format!(
        "{BOLD}{}{BOLD:#}: {} for each value, {}, seed {}",
        args.set.title(&args.game),
        counted(args.games, "game"),
        counted(seats as u64, "seat"),
        args.seed
    );
    let judges_fairness = seats > 1 && base.plan.is_one_bot() && !runs.varies_bot;
    let check = |point: &Point| Run::new(&args_at(point), catalog)?.check_bots(catalog);
    runs.report(&title, args.format, check, |point, stop| {
        let args = args_at(point);
        let run = Run::new(&args, catalog)?;
        let ledger = run.ledger(file.as_mut(), &point.values);
        run.play(&Control { stop: Arc::clone(stop), ..Control::default() }, &ledger, catalog, scripts)?;
        let Some(report) = run.report(&ledger)?.filter(|report| !report.was_interrupted()) else { return Ok(None) };
        let mut cells = data::cells(&report, 0);
        let columns = ["starter_win_rate", "starter_win_rate_low", "starter_win_rate_high"].map(str::to_owned);
        cells.extend(columns.into_iter().zip(estimate_figures(report.summary.turn_order[0])));
        Ok(Some(Found { figure: figure(base, &run, &report, judges_fairness), json: data::json(&report), cells }))
    })
}

fn figure(base: &Run, run: &Run, report: &Report, judges_fairness: bool) -> Figure {
    let (first, name) = (&report.summary.bots[0], base.entrants[0].shown_name());
    let (about, is_rate, best, estimate) = match &base.entrants[1..] {
        _ if judges_fairness => {
            let share = Best::Fairest(1.0 / report.names.len() as f64);
            (
                format!("The wins of whoever moves first, with {name} in every seat"),
                true,
                share,
                report.summary.turn_order[0],
            )
        }
        [] => {
            let best = if run.ranking == Ranking::Lowest { Best::Lowest } else { Best::Highest };
            (format!("The mean score of {name}"), false, best, first.score)
        }
        others => {
            let others = and_list(others.iter().map(dicecup_rules::dialogue::Entrant::shown_name));
            (format!("The wins of {name} against {others}"), true, Best::Highest, first.win_rate)
        }
    };
    Figure { about, is_rate, best, estimate, is_exact: false }
}
