//! One pass over the tree of a hand, for one seat. The other seat's chances to come to each of its secrets go down, and
//! the values of this one's come back.

use super::stage::Stage;

/// What the seat does where it must move.
pub enum Rule<'a> {
    /// It plays its strategy, and then moves that toward what it regrets not having done, with the last regrets counted
    /// twice as a guess at the next (predictive CFR+). The other seat's strategy is added to the mean, with this weight.
    Learn { regrets: &'a mut [f64], mean: &'a mut [f64], weight: f64 },
    /// It makes its best reply.
    Reply,
    /// The same, which becomes its strategy.
    Adopt,
    /// It plays its strategy, and notes each move's value.
    Follow(Option<&'a mut [f64]>),
}

pub struct Pass<'a, 'r> {
    pub stages: &'a [Stage],
    pub seat: usize,
    /// By state, what it is worth to seat 0, where a hand or the game ends in it.
    pub values: &'a [f64],
    pub strategy: &'a mut [f64],
    pub rule: Rule<'r>,
    /// The stages that it has come to, in the steps of [`dicecup_rules::solve::Size`].
    pub steps: f64,
}

impl Pass<'_, '_> {
    /// What the hand is worth to seat 0. `scratch` is memory to work in.
    pub fn run(&mut self, root: u32, scratch: &mut Vec<f64>) -> f64 {
        scratch.clear();
        scratch.extend([1.0, 0.0]);
        self.visit(root, 0, scratch, 0);
        scratch[1]
    }

    /// From `start` on, `scratch` has the other seat's chances, and then a place for each of this one's values.
    fn visit(&mut self, stage: u32, offset: usize, scratch: &mut Vec<f64>, start: usize) {
        let (stage, own, other) = (&self.stages[stage as usize], self.seat, 1 - self.seat);
        let (reach_at, worth_at) = (scratch.len(), scratch.len() + stage.slot_count(other));
        let end = worth_at + stage.slot_count(own);
        self.steps += 30.0 + 1.5 * stage.leaves.len() as f64 + 3.0 * (end - start) as f64;
        scratch.resize(end, 0.0);
        let (given, rest) = scratch.split_at_mut(reach_at);
        let (reach, worth) = rest.split_at_mut(worth_at - reach_at);
        if stage.mover == Some(other) {
            for secret in 0..stage.secrets[other] {
                for slot in stage.slots_of(secret) {
                    reach[slot] = given[start + secret] * self.strategy[offset + slot];
                }
            }
            if let Rule::Learn { mean, weight, .. } = &mut self.rule {
                mean[offset..].iter_mut().zip(&*reach).for_each(|(mean, reach)| *mean += *weight * reach);
            }
        } else {
            reach.copy_from_slice(&given[start..start + reach.len()]);
        }
        for leaf in &stage.leaves {
            worth[leaf.slots[own] as usize] +=
                leaf.chance * reach[leaf.slots[other] as usize] * self.values[leaf.state as usize];
        }
        for link in &stage.links {
            // Where the other seat never goes, nothing is gained or learned.
            if link.slots[other].iter().all(|&slot| scratch[reach_at + slot as usize] == 0.0) {
                self.steps += link.slots[other].len() as f64;
                continue;
            }
            for &slot in &link.slots[other] {
                scratch.push(link.chance * scratch[reach_at + slot as usize]);
            }
            let found_at = scratch.len();
            scratch.resize(found_at + link.slots[own].len(), 0.0);
            self.visit(link.stage, offset + link.offset, scratch, end);
            for (secret, &slot) in link.slots[own].iter().enumerate() {
                scratch[worth_at + slot as usize] += scratch[found_at + secret];
            }
            scratch.truncate(end);
        }
        let (given, rest) = scratch.split_at_mut(reach_at);
        let (found, worth) = (&mut given[start + stage.secrets[other]..], &rest[worth_at - reach_at..]);
        if stage.mover == Some(own) {
            for (secret, found) in found.iter_mut().enumerate() {
                let slots = stage.slots_of(secret);
                *found = self.choose(offset + slots.start, &worth[slots]);
            }
        } else {
            found.copy_from_slice(worth);
        }
        scratch.truncate(reach_at);
    }

    /// What a secret is worth, from the worth of each move with it.
    #[inline]
    fn choose(&mut self, first: usize, worth: &[f64]) -> f64 {
        let (sign, strategy) =
            (if self.seat == 0 { 1.0 } else { -1.0 }, &mut self.strategy[first..first + worth.len()]);
        let played: f64 = strategy.iter().zip(worth).map(|(chance, worth)| chance * worth).sum();
        match &mut self.rule {
            Rule::Learn { regrets, .. } => {
                let mut total = 0.0;
                for ((regret, chance), worth) in regrets[first..].iter_mut().zip(&mut *strategy).zip(worth) {
                    let latest = sign * (worth - played);
                    *regret = (*regret + latest).max(0.0);
                    *chance = (*regret + latest).max(0.0);
                    total += *chance;
                }
                for chance in strategy {
                    *chance = if total > 0.0 { *chance / total } else { 1.0 / worth.len() as f64 };
                }
                played
            }
            Rule::Follow(noted) => {
                if let Some(noted) = noted {
                    noted[first..first + worth.len()].copy_from_slice(worth);
                }
                played
            }
            rule => {
                let best =
                    (1..worth.len()).fold(0, |best, at| if sign * worth[at] > sign * worth[best] { at } else { best });
                if matches!(rule, Rule::Adopt) {
                    strategy.fill(0.0);
                    strategy[best] = 1.0;
                }
                worth[best]
            }
        }
    }
}

/// Shows `visit` the slots of each secret of each mover in a hand.
pub fn each_choice(stages: &[Stage], stage: u32, offset: usize, visit: &mut impl FnMut(std::ops::Range<usize>)) {
    let stage = &stages[stage as usize];
    stage.first_slots.windows(2).for_each(|pair| visit(offset + pair[0] as usize..offset + pair[1] as usize));
    stage.links.iter().for_each(|link| each_choice(stages, link.stage, offset + link.offset, visit));
}
