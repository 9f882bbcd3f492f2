//! A Pigs game reduced to the chances of its outcomes.

use crate::games::pigs::rules::{Outcome, Pigs, Win};

/// Points are counted in units of their greatest common divisor. A roll of 0 points changes
/// nothing, so the other chances are those of the first roll that is not one.
#[derive(Debug, Clone)]
pub struct Odds {
    pub unit: u32,
    pub target: usize,
    /// Each gain, capped at the target, with its chance. The largest comes first.
    pub gains: Vec<(usize, f64)>,
    pub pass: f64,
    pub bust: f64,
    pub wipeout: f64,
    /// The chance that a roll is not worth 0 points.
    pub eventful: f64,
    /// Whether the target wins only once it is banked.
    pub must_bank: bool,
}

impl Odds {
    pub fn new(game: &Pigs) -> Self {
        let mut outcomes = game.outcome_chances();
        outcomes.retain(|&(outcome, _)| outcome != Outcome::Points(0));
        let eventful: f64 = outcomes.iter().map(|&(_, chance)| chance).sum();
        let chance_of = |wanted: Outcome| {
            outcomes.iter().find(|&&(outcome, _)| outcome == wanted).map_or(0.0, |&(_, chance)| chance / eventful)
        };
        let scoring = outcomes.iter().filter_map(|&(outcome, chance)| match outcome {
            Outcome::Points(points) => Some((u32::from(points), chance / eventful)),
            _ => None,
        });
        let unit = scoring.clone().map(|(points, _)| points).fold(0, greatest_common_divisor);
        let target = game.settings().target.div_ceil(unit) as usize;
        let mut by_gain = vec![0.0; target + 1];
        scoring.for_each(|(points, chance)| by_gain[target.min((points / unit) as usize)] += chance);
        Self {
            unit,
            target,
            gains: by_gain.into_iter().enumerate().rev().filter(|&(_, chance)| chance > 0.0).collect(),
            pass: chance_of(Outcome::Pass),
            bust: chance_of(Outcome::Bust),
            wipeout: chance_of(Outcome::Wipeout),
            eventful,
            must_bank: game.settings().win == Win::OnHold,
        }
    }
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
