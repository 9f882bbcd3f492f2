//! What is wrong with a table, where chance does not explain it.

use super::Study;
use crate::sim::Summary;
use crate::sim::estimate::allowing_for;

/// A report makes many tests, so each allows for this many more.
const TESTS_PER_TABLE: usize = 10;
/// Skill counts for nothing if it closes less of the gap between an equal share and winning always.
const LEAST_SKILL: f64 = 0.1;
/// A leader runs away if the mean game is decided before this part of it.
const EARLY: f64 = 0.5;
/// In a shorter game there is nobody to catch up with.
const LEAST_ROUNDS: f64 = 2.0;

/// A fault of a design.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finding {
    /// This place in the turn order is furthest from an equal share.
    UnfairSeat(usize),
    /// Good play does no better than random play.
    Luck,
    /// Games are decided early.
    RunawayLeader,
    /// This one of the study's options is not worth taking.
    DominatedOption(usize),
}

/// Those of one of so many tables. Fairness is judged only between equal bots. `against_random` is the run in which
/// the first side plays well.
pub fn findings(
    summary: &Summary,
    study: &Study,
    against_random: Option<&Summary>,
    are_bots_equal: bool,
    tables: usize,
) -> Vec<Finding> {
    let caution = allowing_for(TESTS_PER_TABLE * tables) / allowing_for(1);
    let places = summary.turn_advantage.iter().take(summary.sides).enumerate();
    let unfair =
        places.filter(|(_, gap)| (are_bots_equal || summary.decisions == 0) && gap.size.abs() > caution * gap.margin);
    // Of two sides, the one that gains.
    let unfair = unfair
        .filter(|(_, gap)| summary.sides > 2 || gap.size > 0.0)
        .max_by(|a, b| a.1.size.abs().total_cmp(&b.1.size.abs()));
    let gains_nothing = |run: &Summary| {
        let (share, whole) = ((1.0 - run.no_winner_rate) / run.sides as f64, 1.0 - run.no_winner_rate);
        run.sides > 1
            && run.bots[0].win_rate.interval.is_some_and(|[_, most]| most < share + LEAST_SKILL * (whole - share))
    };
    let is_luck = summary.decisions == 0 || study.is_all_alike || against_random.is_some_and(gains_nothing);
    let is_early =
        study.tension.as_ref().and_then(|tension| tension.decided.interval).is_some_and(|[_, latest]| latest < EARLY);
    let dominated = study.options.iter().enumerate().filter(|(_, option)| option.is_dominated);
    [
        unfair.map(|(place, _)| Finding::UnfairSeat(place)),
        is_luck.then_some(Finding::Luck),
        (is_early && summary.mean_rounds >= LEAST_ROUNDS).then_some(Finding::RunawayLeader),
    ]
    .into_iter()
    .flatten()
    .chain(dominated.map(|(at, _)| Finding::DominatedOption(at)))
    .collect()
}
