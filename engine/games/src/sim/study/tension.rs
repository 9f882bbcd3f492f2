//! Whether games stay open, by the chance to win in each turn.

use std::collections::BTreeMap;

use dicecup_rules::game::{Outcome, winning_sides};

use super::sides_of;
use crate::sim::estimate::{Estimate, Sums};

/// A side leads once its chance is so much above every other's, and until another does.
const CLEAR_LEAD: f64 = 0.05;
/// A game is decided when its winner's chance stays above this.
const SURE: f64 = 0.9;
/// Parts are counted in so many.
const WHOLE: u32 = 1000;
/// The games whose course is kept, and the most points of each.
const STORIES: u64 = 3;
const STORY_POINTS: usize = 200;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tension {
    games: u64,
    lead_changes: Sums,
    /// The games that one side won. The next two count only those.
    won: u64,
    comebacks: Sums,
    decided: Sums,
    stories: BTreeMap<u64, Vec<u32>>,
}

/// How tense the games were.
#[derive(Debug, Clone)]
pub struct TensionSummary {
    /// In a game.
    pub lead_changes: Estimate,
    /// The share of games whose winner was once below half of an equal chance.
    pub comebacks: Estimate,
    /// The part of a game after which its winner's chance stayed above 90%.
    pub decided: Estimate,
    /// For a few games, the chance of whoever moved first, from the start to the result.
    pub stories: Vec<Vec<f64>>,
}

fn clear_leader(chances: &[f64]) -> Option<usize> {
    let leads =
        |&side: &usize| (0..chances.len()).all(|other| other == side || chances[side] >= chances[other] + CLEAR_LEAD);
    (0..chances.len()).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).filter(leads)
}

impl Tension {
    /// Adds a game, with each seat's chance in each turn.
    pub fn add(&mut self, number: u64, chances: &[Vec<f64>], outcome: &Outcome) {
        if chances.is_empty() {
            return;
        }
        let (sides, sharers) = (sides_of(outcome), winning_sides(outcome.winners.iter().copied(), outcome.teams));
        let result: Vec<f64> =
            (0..sides).map(|side| if outcome.winners.contains(&side) { 1.0 / sharers as f64 } else { 0.0 }).collect();
        let course = || chances.iter().chain([&result]).map(|chances| &chances[..sides]);
        let mut leaders: Vec<usize> = course().filter_map(clear_leader).collect();
        leaders.dedup();
        self.games += 1;
        self.lead_changes.add(leaders.len().saturating_sub(1) as i64);
        if let (1, Some(&winner)) = (sharers, outcome.winners.first()) {
            let open_turns = chances.iter().rposition(|chances| chances[winner] <= SURE).map_or(0, |last| last + 1);
            self.won += 1;
            self.comebacks.add(chances.iter().any(|chances| chances[winner] < 0.5 / sides as f64).into());
            self.decided.add((WHOLE as usize * open_turns / chances.len()) as i64);
        }
        if number < STORIES {
            let points = chances.len().min(STORY_POINTS);
            let spread = (0..points).map(|at| &chances[at * chances.len() / points]).chain([&result]);
            self.stories.insert(
                number,
                spread.map(|it| (it[outcome.starter % sides] * f64::from(WHOLE)).round() as u32).collect(),
            );
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.won += other.won;
        self.lead_changes.merge(&other.lead_changes);
        self.comebacks.merge(&other.comebacks);
        self.decided.merge(&other.decided);
        self.stories.extend(other.stories.clone());
    }

    pub fn summary(&self) -> Option<TensionSummary> {
        let story = |points: &Vec<u32>| points.iter().map(|&point| f64::from(point) / f64::from(WHOLE)).collect();
        (self.won > 0).then(|| TensionSummary {
            lead_changes: self.lead_changes.estimate(self.games),
            comebacks: self.comebacks.rate(self.won, 1),
            decided: self.decided.rate(self.won, WHOLE),
            stories: self.stories.values().map(story).collect(),
        })
    }
}
