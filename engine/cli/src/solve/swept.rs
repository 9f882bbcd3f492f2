//! `dicecup solve --sweep`.

use dicecup_games::catalog::Catalog;
use dicecup_games::sim::Estimate;
use dicecup_rules::game::{Ranking, side_count};
use dicecup_rules::solve::Worth;
use dicecup_rules::text::and_list;

use super::{Args, Problem, cells};
use crate::sweep::{Best, Figure, Found, Point};
use crate::{CliError, Outcome};

/// `base` is the problem without any value of the sweep.
pub fn run(base: &Problem, catalog: &Catalog) -> Result<Outcome, CliError> {
    let args = base.args;
    let names = base.lineup.as_ref().map_or(&[][..], |lineup| &lineup.names);
    let tuned = base.lineup.as_ref().and_then(|lineup| lineup.bots.iter().position(Option::is_some));
    let runs = args.sweep.runs(&*base.game, &args.set, names, tuned, catalog)?;
    runs.check_seats(args.seats.is_some())?;
    let args_at = |point: &Point| {
        let seats = point.seats.unwrap_or(base.seats);
        Args { set: point.set.clone(), bots: point.bots_for(seats, &args.bots), seats: Some(seats), ..args.clone() }
    };
    let seat = tuned.filter(|_| runs.varies_bot).unwrap_or(0);
    let judges_fairness = runs.most_seats().unwrap_or(base.seats) > 1
        && !runs.varies_bot
        && names.windows(2).all(|pair| pair[0] == pair[1]);
    let player = names.get(seat).map_or("best play", String::as_str);
    let first = if base.game.has_setup() || base.position.is_some() { "seat" } else { "player" };
    let check = |point: &Point| Problem::new(&args_at(point), catalog).map(drop);
    runs.report(&base.title(), args.format, check, |point, _| {
        let args = args_at(point);
        let problem = Problem::new(&args, catalog)?;
        let (worths, bound) = problem.solve(catalog)?;
        let (about, best, mean) = match &worths[0] {
            Worth::ExpectedScore(score) => {
                let best = if problem.game.ranking() == Ranking::Lowest { Best::Lowest } else { Best::Highest };
                (format!("The exact mean score of {player}"), best, *score)
            }
            Worth::WinChances(chances) if judges_fairness => {
                let share = Best::Fairest(1.0 / side_count(problem.seats, problem.game.teams()) as f64);
                (format!("The first {first}'s exact chance to win, with {player} in every seat"), share, chances[0])
            }
            Worth::WinChances(chances) => {
                let others = and_list(names.iter().enumerate().filter(|(at, _)| *at != seat).map(|(_, name)| name));
                let against = if others.is_empty() { "" } else { " against " };
                (format!("The exact chance that {player} wins{against}{others}"), Best::Highest, chances[seat])
            }
        };
        let is_rate = matches!(worths[0], Worth::WinChances(_));
        let figure = Figure { about, is_rate, best, estimate: Estimate { mean, interval: None }, is_exact: true };
        Ok(Some(Found { figure, details: Vec::new(), json: problem.json(&worths, bound), cells: cells(&worths) }))
    })
}
