//! `dicecup sim --sweep`.

use std::sync::Arc;

use dicecup_games::catalog::Catalog;
use dicecup_games::sim::{Control, RowLayout, Summary};
use dicecup_rules::game::Ranking;
use dicecup_rules::text::{and_list, counted, ordinal};

use super::each_game::EachGame;
use super::{Args, Report, Run, data};
use crate::layout::{estimate_figures, percent};
use crate::matchup::Matchup;
use crate::options::SeriesOptions;
use crate::output::BOLD;
use crate::scripts::ScriptOption;
use crate::sweep::{Best, Figure, Found, Point};
use crate::{CliError, Outcome};

/// `base` is the run without any value of the sweep.
pub fn run(base: &Run, catalog: &Catalog, scripts: &ScriptOption) -> Result<Outcome, CliError> {
    let (args, Matchup { bots, plan, .. }) = (base.args, &base.matchup);
    let runs = args.sweep.runs(&*base.matchup.game(catalog)?, &args.series.set, bots, Some(0), catalog)?;
    runs.check_seats(args.seats.is_some())?;
    let args_at = |point: &Point| {
        let seats = point.seats.unwrap_or(bots.len());
        Args {
            series: SeriesOptions { set: point.set.clone(), ..args.series.clone() },
            bots: point.bots_for(seats, if args.bots.is_empty() { &bots[..1] } else { &args.bots }),
            seats: Some(seats),
            ..args.clone()
        }
    };
    // Settings may change the game's measures, so the file leaves those out.
    let seats = runs.most_seats().unwrap_or(bots.len());
    let mut file =
        EachGame::of(args, runs.names().collect(), RowLayout { seats, measures: Vec::new(), ..base.layout.clone() })?;
    let title = format!(
        "{BOLD}{}{BOLD:#}: {} for each value{}, seed {}",
        args.series.set.title(&args.game),
        counted(args.games, "game"),
        runs.most_seats().map_or_else(|| format!(", {}", counted(seats as u64, "seat")), |_| String::new()),
        args.series.seed
    );
    let judges_fairness = seats > 1 && plan.is_one_bot() && !runs.varies_bot;
    let check = |point: &Point| Run::new(&args_at(point), catalog)?.matchup.check_bots(catalog);
    runs.report(&title, args.series.format, check, |point, stop| {
        let args = args_at(point);
        let run = Run::new(&args, catalog)?;
        let ledger = run.ledger(file.as_mut(), &point.values);
        run.matchup.play(&Control { stop: Arc::clone(stop), ..Control::default() }, &ledger, catalog, scripts)?;
        let Some(report) = run.report(&ledger)?.filter(|report| !report.was_interrupted()) else { return Ok(None) };
        let mut cells = data::cells(&report, 0);
        let columns = ["starter_win_rate", "starter_win_rate_low", "starter_win_rate_high"].map(str::to_owned);
        cells.extend(columns.into_iter().zip(estimate_figures(report.summary.turn_order[0])));
        let Summary { mean_rounds, turn_order, notes, sides, .. } = &report.summary;
        let places = || turn_order.iter().zip(1..).filter(|_| *sides > 1);
        cells.push(("mean_rounds".to_owned(), mean_rounds.to_string()));
        cells.extend(notes.iter().map(|note| (format!("note_{}", note.name), note.mean.to_string())));
        cells.extend(places().map(|(rate, place)| (format!("place_{place}_win_rate"), rate.mean.to_string())));
        let details = [("Rounds".to_owned(), format!("{mean_rounds:.1}"))]
            .into_iter()
            .chain(notes.iter().map(|note| (note.name.to_string(), format!("{:.2}", note.mean))))
            .chain(places().map(|(rate, place)| (format!("{} wins", ordinal(place)), percent(rate.mean))))
            .collect();
        Ok(Some(Found {
            details,
            figure: figure(base, &run, &report, judges_fairness),
            json: data::json(&report),
            cells,
        }))
    })
}

fn figure(base: &Run, run: &Run, report: &Report, judges_fairness: bool) -> Figure {
    let (first, name) = (&report.summary.bots[0], base.matchup.entrants[0].shown_name());
    let (about, is_rate, best, estimate) = match &base.matchup.entrants[1..] {
        _ if judges_fairness => {
            let share = Best::Fairest(1.0 / report.summary.sides as f64);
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
