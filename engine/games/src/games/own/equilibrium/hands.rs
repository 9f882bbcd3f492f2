//! The strategies of all hands, and what they are worth.

use std::cell::Cell;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use dicecup_rules::solve::SolveError;

use super::graph::{Budget, End, Graph};
use super::pass::{Pass, Rule, each_choice};
use super::stage::Stages;

/// How far the value may be from the truth as a rule, as a part of the range of all values.
const BOUND: f64 = 1e-5;
/// What a hand's best replies may gain at first: a large one's, and a small one's, where it costs little.
const GAPS: [f64; 2] = [1.5e-5, 1e-7];
const SMALL_STEPS: f64 = 2e4;
/// The most rounds of learning for one hand before the whole is looked at again, and how often that is tightened.
const MOST_ROUNDS: u32 = 50_000;
const TRIES: usize = 4;
/// A value has settled when it moves by less.
const SETTLED: f64 = 1e-11;
const MOST_SWEEPS: usize = 100_000;
/// A move that a strategy never makes is taken to be made this often, so that what follows it has values too.
const TREMBLE: f64 = 1e-9;

#[derive(Serialize, Deserialize)]
struct Hand {
    state: u32,
    stage: u32,
    /// The states with which the next hands may begin.
    later: Vec<u32>,
    strategy: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Hands {
    pub stages: Stages,
    /// In the order of the roots.
    all: Vec<Hand>,
    /// Their places, each after those that it leads to, but for cycles.
    order: Vec<usize>,
    /// By state.
    ends: Vec<Option<End>>,
    values: Vec<f64>,
}

fn later_hands(stages: &Stages, root: u32) -> Vec<u32> {
    let (mut waiting, mut seen, mut later) = (vec![root], FxHashSet::default(), Vec::new());
    while let Some(stage) = waiting.pop().map(|stage| &stages.all[stage as usize]) {
        later.extend(stage.leaves.iter().map(|leaf| leaf.state).filter(|state| stages.roots.contains_key(state)));
        waiting.extend(stage.links.iter().map(|link| link.stage).filter(|&next| seen.insert(next)));
    }
    later.sort_unstable();
    later.dedup();
    later
}

impl Hands {
    /// Each move has the same chance at first.
    pub fn new(stages: Stages, graph: &Graph) -> Self {
        let hand = |(&state, &stage): (&u32, &u32)| {
            let mut strategy = vec![0.0; stages.all[stage as usize].size];
            each_choice(&stages.all, stage, 0, &mut |slots| strategy[slots.clone()].fill(1.0 / slots.len() as f64));
            Hand { state, stage, later: later_hands(&stages, stage), strategy }
        };
        let hands: Vec<Hand> = stages.roots.iter().map(hand).collect();
        let (mut order, mut path, mut is_met) =
            (Vec::new(), vec![(0, 0); hands.len().min(1)], vec![false; hands.len()]);
        while let Some((at, next)) = path.pop() {
            is_met[at] = true;
            match hands[at].later.get(next).and_then(|state| stages.roots.get_index_of(state)) {
                Some(later) => path.extend([(at, next + 1)].into_iter().chain((!is_met[later]).then_some((later, 0)))),
                None => order.push(at),
            }
        }
        let ends = (0..graph.states.len() as u32).map(|state| graph.end(state)).collect();
        Self { stages, all: hands, order, ends, values: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        let of_stages = self
            .stages
            .all
            .iter()
            .map(|stage| 200 + 24 * (stage.leaves.len() + stage.next[0].len() + stage.next[1].len()));
        of_stages.chain(self.all.iter().map(|hand| hand.strategy.len() * size_of::<f64>())).sum()
    }

    fn place_of(&self, state: u32) -> usize {
        self.stages.roots.get_index_of(&state).expect("a hand begins with it")
    }

    /// That of the hand that begins with a state.
    pub fn strategy(&self, state: u32) -> &[f64] {
        &self.all[self.place_of(state)].strategy
    }

    /// The stages, and each hand's first state, first stage and strategy.
    pub fn parts(&mut self) -> (&Stages, impl Iterator<Item = (u32, u32, &mut [f64])>) {
        (&self.stages, self.all.iter_mut().map(|hand| (hand.state, hand.stage, &mut hand.strategy[..])))
    }

    /// The least and the most that an end is worth.
    fn range(&self) -> Result<[f64; 2], SolveError> {
        let values = || self.ends.iter().flatten().map(|end| end.value);
        Ok([values().reduce(f64::min).ok_or(SolveError::NoEnd)?, values().fold(f64::NEG_INFINITY, f64::max)])
    }

    /// The values of ends, and `first` for all else.
    fn first_values(&self, first: f64, of_end: impl Fn(End) -> f64) -> Vec<f64> {
        self.ends.iter().map(|end| end.map_or(first, &of_end)).collect()
    }

    /// Works out each hand from the later ones, and again for as long as those move by more than `settled`.
    fn sweep(
        &mut self,
        values: &mut [f64],
        settled: f64,
        mut work_out: impl FnMut(&Stages, &mut Hand, &[f64], f64) -> Result<f64, SolveError>,
    ) -> Result<(), SolveError> {
        // By state, the step at which its value last moved, and by hand, that at which it was last worked out.
        let (mut moved_at, mut worked_at, mut step) = (vec![1; values.len()], vec![0; self.all.len()], 1);
        let (mut told, mut last_change) = (values.to_vec(), 0.0);
        for _ in 0..MOST_SWEEPS {
            let (before, mut change) = (step, 0.0_f64);
            for &at in &self.order {
                let hand = &mut self.all[at];
                if worked_at[at] == 0 || hand.later.iter().any(|&later| moved_at[later as usize] >= worked_at[at]) {
                    step += 1;
                    let state = hand.state as usize;
                    (worked_at[at], values[state]) = (step, work_out(&self.stages, hand, values, last_change)?);
                    if (values[state] - told[state]).abs() > settled {
                        change = change.max((values[state] - told[state]).abs());
                        (moved_at[state], told[state]) = (step, values[state]);
                    }
                }
            }
            if step == before {
                return Ok(());
            }
            last_change = change;
        }
        Err(SolveError::Restless)
    }

    /// What the game is worth, from these first values, if a seat plays by a rule and the other by its strategy.
    fn evaluate(
        &mut self,
        mut values: Vec<f64>,
        seat: usize,
        rule: fn() -> Rule<'static>,
        budget: &mut Budget,
    ) -> Result<f64, SolveError> {
        let mut scratch = Vec::new();
        self.sweep(&mut values, SETTLED, |stages, hand, values, _| {
            let mut pass =
                Pass { stages: &stages.all, seat, values, strategy: &mut hand.strategy, rule: rule(), steps: 0.0 };
            let value = pass.run(hand.stage, &mut scratch);
            budget.spend(pass.steps, 0.0).map(|()| value)
        })?;
        Ok(values[0])
    }

    /// Finds the equilibrium. Gives the game's value for seat 0, and how far that may be from the truth.
    pub fn solve(&mut self, budget: &mut Budget) -> Result<(f64, f64), SolveError> {
        let [least, most] = self.range()?;
        let allowed = budget.effort.bound.unwrap_or(BOUND) * (most - least);
        let (mut values, mut scale) = (self.first_values(least.midpoint(most), |end| end.value), allowed / BOUND);
        let (all_steps, mut done) =
            (self.all.iter().map(|hand| self.stages.all[hand.stage as usize].steps).sum::<f64>(), 0.0);
        let effort = budget.effort;
        for _ in 0..TRIES {
            self.sweep(&mut values, scale * GAPS[1], |stages, hand, values, last_change| {
                let steps = stages.all[hand.stage as usize].steps;
                // While values still move, there is no use in being exact.
                let gap = (scale * GAPS[usize::from(steps < SMALL_STEPS)]).max(last_change / 1000.0);
                let progress = |part: f64| (effort.progress)(((done + part * steps) / all_steps).min(0.99));
                let value = learn(stages, hand, values, gap, budget, progress)?;
                done += steps;
                Ok(value)
            })?;
            // From the worst value up, each sweep gives what seat 0's strategy is sure of, and likewise for seat 1.
            let low = self.evaluate(self.first_values(least, |end| end.value), 1, || Rule::Reply, budget)?;
            let high = self.evaluate(self.first_values(most, |end| end.value), 0, || Rule::Reply, budget)?;
            let bound = (high - low).abs() / 2.0;
            if bound <= allowed {
                self.values = values;
                return Ok((low.midpoint(high), bound));
            }
            if bound > 1000.0 * allowed && scale < allowed / BOUND {
                return Err(SolveError::Endless);
            }
            scale /= 8.0;
        }
        Err(SolveError::Restless)
    }

    /// The value for seat 0 where the seats that have bots play their strategies, and any other its best reply.
    pub fn reply_to(&mut self, has_bot: [bool; 2], budget: &mut Budget) -> Result<f64, SolveError> {
        let ([least, most], free) = (self.range()?, has_bot.iter().position(|has_bot| !has_bot));
        let rule = if free.is_some() { || Rule::Adopt } else { (|| Rule::Follow(None)) as fn() -> Rule<'static> };
        let mut from =
            |first: f64| self.evaluate(self.first_values(first, |end| end.value), free.unwrap_or(0), rule, budget);
        let (low, high) = (from(least)?, from(most)?);
        if high - low > 1e-7 * (most - least) { Err(SolveError::EndlessBots) } else { Ok(low.midpoint(high)) }
    }

    /// How often nobody wins under the strategies.
    pub fn chance_of_nobody(&mut self, budget: &mut Budget) -> Result<f64, SolveError> {
        if self.ends.iter().flatten().all(|end| end.has_winner) {
            return Ok(0.0);
        }
        self.evaluate(
            self.first_values(0.0, |end| if end.has_winner { 0.0 } else { 1.0 }),
            0,
            || Rule::Follow(None),
            budget,
        )
    }

    /// By slot of a hand, what the move is worth to seat 0 by what its mover knows.
    pub fn move_values(&self, state: u32) -> Vec<f64> {
        let hand = &self.all[self.place_of(state)];
        let mut strategy: Vec<f64> = hand.strategy.iter().map(|chance| chance.max(TREMBLE)).collect();
        let [worth, weight] = [&self.values, &vec![1.0; self.values.len()]].map(|values| {
            let mut noted = vec![0.0; strategy.len()];
            for seat in 0..2 {
                let (strategy, rule) = (&mut strategy[..], Rule::Follow(Some(&mut noted)));
                Pass { stages: &self.stages.all, seat, values, strategy, rule, steps: 0.0 }
                    .run(hand.stage, &mut Vec::new());
            }
            noted
        });
        worth.iter().zip(weight).map(|(worth, weight)| worth / weight.max(f64::MIN_POSITIVE)).collect()
    }
}

/// Improves a hand's strategy until best replies to it gain no more than `gap` together, and gives its value.
fn learn(
    stages: &Stages,
    hand: &mut Hand,
    values: &[f64],
    gap: f64,
    budget: &mut Budget,
    progress: impl Fn(f64),
) -> Result<f64, SolveError> {
    let (stages, root, mut scratch, steps) = (&stages.all[..], hand.stage, Vec::new(), Cell::new(0.0));
    let mut run = |strategy: &mut [f64], seat: usize, rule: Rule| {
        let mut pass = Pass { stages, seat, values, strategy, rule, steps: 0.0 };
        let value = pass.run(root, &mut scratch);
        steps.set(steps.get() + pass.steps);
        value
    };
    let mut best = [1, 0].map(|seat| run(&mut hand.strategy, seat, Rule::Reply));
    let (first_gap, mut next_look) = (best[1] - best[0], 2);
    if first_gap > gap {
        let (mut latest, mut regrets) = (hand.strategy.clone(), vec![0.0; hand.strategy.len()]);
        let (mut mean, mut tried) = (regrets.clone(), regrets.clone());
        for round in 1..=MOST_ROUNDS {
            for seat in 0..2 {
                let weight = f64::from(round).powi(3);
                run(&mut latest, seat, Rule::Learn { regrets: &mut regrets, mean: &mut mean, weight });
            }
            if round < next_look {
                continue;
            }
            next_look += 2 + round / 8;
            each_choice(stages, root, 0, &mut |slots| {
                let total: f64 = mean[slots.clone()].iter().sum();
                slots.for_each(|slot| tried[slot] = if total > 0.0 { mean[slot] / total } else { latest[slot] });
            });
            // The latest strategy is often far better than the mean, though only the mean is sure to get there.
            for strategy in [&mut tried, &mut latest] {
                let replies = [1, 0].map(|seat| run(strategy, seat, Rule::Reply));
                if replies[1] - replies[0] < best[1] - best[0] {
                    best = replies;
                    hand.strategy.copy_from_slice(strategy);
                }
            }
            budget.spend(steps.take() + 5.0 * tried.len() as f64, 0.0)?;
            if best[1] - best[0] <= gap {
                break;
            }
            progress((first_gap / (best[1] - best[0])).ln() / (first_gap / gap).ln());
        }
    }
    budget.spend(steps.take(), 0.0)?;
    Ok(best[0].midpoint(best[1]))
}
