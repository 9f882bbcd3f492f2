//! How often each option is offered and taken, and what it costs.
//!
//! Whether a question has too many values shows only later, so each option is counted both alone and in its group.

use std::collections::BTreeMap;

use dicecup_rules::game::Datum;
use dicecup_rules::text::counted;

use crate::position::{MoveValues, Position};

/// The one question of a game that names none.
pub const MOVE: &str = "move";
/// A question with more values is reported by their groups. Words stay apart, unless there are as many of those.
const MOST_VALUES: usize = 24;
/// Costs are counted in so many parts.
const PARTS: f64 = 1e9;
/// The fewest offers that show an option to be of no use.
const LEAST_OFFERS: u64 = 100;
/// The share of them in which an estimate may be wrong.
const WRONG_ESTIMATES: f64 = 0.005;
/// The share in which another must be better.
const CLEARLY_WORSE: f64 = 0.25;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Counts {
    offered: u64,
    taken: u64,
    cost: u128,
    /// The times that it was as good as any.
    best: u64,
    /// By another option, the times that both were.
    best_with: BTreeMap<String, u64>,
}

/// The options of a question, named in one way. It is `None` once there are too many names.
type Named = Option<BTreeMap<String, Counts>>;

/// By question: its values, its words and groups, and its groups alone.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Options(BTreeMap<String, [Named; 3]>);

/// One option, or one group of them.
#[derive(Debug, Clone)]
pub struct OptionSummary {
    /// The step that gets the answer, or `move` outside own games.
    pub question: String,
    /// As it is typed, or the name of its group.
    pub value: String,
    /// The decisions that had it.
    pub offered: u64,
    /// Those in which it was chosen.
    pub taken: u64,
    /// What it was worth less than the best move. For a group, that is its best member.
    pub mean_cost: f64,
    /// Whether it was often worse than another, and never needed.
    pub is_dominated: bool,
}

/// Numbers go by their first digit, and arrays by their length.
fn group_of(value: &Datum) -> String {
    match *value {
        Datum::Number(number) if number < 0 => "below 0".to_owned(),
        Datum::Number(number) => {
            let width = 10_i64.pow(number.max(10).ilog10());
            format!("{} to {}", number / width * width, (number / width * width).saturating_add(width - 1))
        }
        Datum::List(ref items) if items.len() < 10 => format!("any {}", counted(items.len() as u64, "item")),
        Datum::List(_) => "any 10 items or more".to_owned(),
        _ => "any word".to_owned(),
    }
}

fn fresh() -> [Named; 3] {
    std::array::from_fn(|_| Some(BTreeMap::new()))
}

fn drop_crowded(ways: &mut [Named; 3]) {
    ways[..2].iter_mut().for_each(|named| _ = named.take_if(|named| named.len() > MOST_VALUES));
}

impl Counts {
    fn merge(&mut self, other: &Self) {
        self.offered += other.offered;
        self.taken += other.taken;
        self.cost += other.cost;
        self.best += other.best;
        other.best_with.iter().for_each(|(name, times)| *self.best_with.entry(name.clone()).or_default() += times);
    }
}

impl Options {
    /// Counts a decision.
    pub fn add(&mut self, position: &dyn Position, values: &MoveValues, chosen: usize) {
        let asked = position.view(None).get("question").map(Datum::typed);
        let (is_own, moves) = (asked.is_some(), position.moves());
        let ways = self.0.entry(asked.unwrap_or_else(|| MOVE.to_owned())).or_insert_with(fresh);
        for (way, named) in ways.iter_mut().enumerate() {
            let Some(named) = named else { continue };
            // By name, the least cost and whether one was taken.
            let mut offered = BTreeMap::<String, (f64, bool)>::new();
            for (at, listed) in moves.iter().enumerate().take(position.move_count()) {
                let value = listed.action.argument.as_ref().map(|value| match (way, value) {
                    (0, _) | (1, Datum::Word(_)) => value.typed(),
                    _ => group_of(value),
                });
                let name = match value {
                    Some(value) if is_own => value,
                    Some(value) => format!("{} {value}", listed.action.kind.name),
                    None => listed.action.kind.name.to_owned(),
                };
                let (cost, is_taken) = offered.entry(name).or_insert((f64::INFINITY, false));
                (*cost, *is_taken) = (cost.min(values.cost(at)), *is_taken || at == chosen);
            }
            let best: Vec<&String> =
                offered.iter().filter(|(_, (cost, _))| *cost == 0.0).map(|(name, _)| name).collect();
            for (name, &(cost, is_taken)) in &offered {
                let others = best.iter().filter(|other| cost == 0.0 && **other != name).take(MOST_VALUES);
                let best_with = others.map(|&other| (other.clone(), 1)).collect();
                let once = Counts {
                    offered: 1,
                    taken: is_taken.into(),
                    cost: (cost * PARTS) as u128,
                    best: (cost == 0.0).into(),
                    best_with,
                };
                named.entry(name.clone()).or_default().merge(&once);
            }
        }
        drop_crowded(ways);
    }

    pub fn merge(&mut self, other: &Self) {
        for (question, theirs) in &other.0 {
            let ways = self.0.entry(question.clone()).or_insert_with(fresh);
            for pair in ways.iter_mut().zip(theirs) {
                match pair {
                    (Some(named), Some(theirs)) => {
                        for (name, it) in theirs {
                            named.entry(name.clone()).or_default().merge(it);
                        }
                    }
                    (named, _) => *named = None,
                }
            }
            drop_crowded(ways);
        }
    }

    pub fn summary(&self, is_exact: bool) -> Vec<OptionSummary> {
        let mut all = Vec::new();
        for (question, named) in
            self.0.iter().filter_map(|(question, ways)| Some((question, ways.iter().flatten().next()?)))
        {
            let mut names: Vec<(&String, &Counts)> = named.iter().collect();
            names.sort_by_key(|(name, _)| {
                name.split(' ').map(|word| word.parse::<i64>().map_err(|_| word)).collect::<Vec<_>>()
            });
            all.extend(names.into_iter().map(|(name, counts)| OptionSummary {
                question: question.clone(),
                value: name.clone(),
                offered: counts.offered,
                taken: counts.taken,
                mean_cost: counts.cost as f64 / PARTS / counts.offered as f64,
                is_dominated: is_dominated(counts, named, is_exact),
            }));
        }
        all
    }
}

/// Whether an option is often worse, and one other will do wherever it is not. Of two that are always alike, neither is.
fn is_dominated(counts: &Counts, named: &BTreeMap<String, Counts>, is_exact: bool) -> bool {
    let part = |share: f64| (share * counts.offered as f64) as u64;
    let slack = if is_exact { 0 } else { part(WRONG_ESTIMATES) };
    let is_replaced_by =
        |(other, &both): (&String, &u64)| counts.best - both <= slack && named[other].best > both + part(CLEARLY_WORSE);
    counts.offered >= LEAST_OFFERS
        && counts.offered - counts.best >= part(CLEARLY_WORSE)
        && (counts.best <= slack || counts.best_with.iter().any(is_replaced_by))
}
