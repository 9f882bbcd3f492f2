//! The arithmetic of one turn: from the values after it to the value before.

use serde::{Deserialize, Serialize};

use crate::solve::SolveError;

/// The length with which an iteration starts. What is left of it is the chance that play goes on for ever.
const ENDLESS: f64 = 1e14;
/// A mean length past this has a part of `ENDLESS` in it.
pub const LONGEST: f64 = 1e7;
/// Worths this close are equal.
const TIE: f64 = 1e-13;
/// A worth that moves by no more has settled.
const SETTLED: f64 = 4e-15;
/// Work in one call of [`TurnFormula::values`] after which its loops count as never settling.
const MOST_LOOP_STEPS: f64 = 2e10;

/// What best play from some place gives.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Value {
    /// The chance to win, or the mean score.
    pub worth: f64,
    /// The mean number of throws and decisions to come. Of equally good moves, the shortest way is
    /// taken, so that a player who could wait for ever at no cost does not.
    pub length: f64,
}

impl Value {
    /// Where an iteration starts: never ending, and worth what that is worth.
    pub fn endless(worth: f64) -> Self {
        Self { worth, length: ENDLESS }
    }

    /// Whether best play may go on for ever from here.
    pub fn is_endless(self) -> bool {
        self.length > LONGEST
    }

    /// The same for the other player, if `flips`.
    #[inline]
    pub fn flipped(self, flips: bool) -> Self {
        Self { worth: if flips { 1.0 - self.worth } else { self.worth }, ..self }
    }

    /// Whether an iteration that went from `before` to this can stop.
    pub fn has_settled(self, before: Self) -> bool {
        is_settled(self.worth, before.worth) && (self.length - before.length).abs() <= 1e-3 + 1e-9 * self.length
    }
}

/// Whether a worth has stopped moving.
pub fn is_settled(worth: f64, before: f64) -> bool {
    (worth - before).abs() <= SETTLED * worth.abs().max(1.0)
}

/// What a node makes of those that it leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Mean,
    Highest,
    Lowest,
}

/// A turn's nodes. The exits come first, then a stand-in for each loop, and then each node after all that it leads to.
#[derive(Debug, Default)]
pub struct TurnFormula {
    pub exits: usize,
    /// By stand-in, the node that it stands for.
    pub loops: Vec<u32>,
    /// Each with its number of `branches`, or else of `options`.
    pub nodes: Vec<(Kind, u32)>,
    pub branches: Vec<(u32, f64)>,
    pub options: Vec<u32>,
    pub root: u32,
}

/// The next `count` items.
#[inline]
fn take<'a, T>(items: &mut &'a [T], count: u32) -> &'a [T] {
    let taken;
    (taken, *items) = items.split_at(count as usize);
    taken
}

#[inline]
fn best(kind: Kind, worths: impl Iterator<Item = f64>) -> f64 {
    // Plain comparisons, which need not mind NaN as `max` must.
    if kind == Kind::Highest {
        worths.fold(f64::NEG_INFINITY, |best, worth| if worth > best { worth } else { best })
    } else {
        worths.fold(f64::INFINITY, |best, worth| if worth < best { worth } else { best })
    }
}

/// Most decisions have few options, for which a loop would take longer than the work.
#[inline]
#[expect(clippy::many_single_char_names, reason = "the options are all alike")]
fn best_of(options: &[u32], worth: impl Fn(u32) -> f64, better: impl Fn(f64, f64) -> f64) -> f64 {
    let two = |a: u32, b: u32| better(worth(a), worth(b));
    match *options {
        [a, b] => two(a, b),
        [a, b, c] => better(two(a, b), worth(c)),
        [a, b, c, d] => better(two(a, b), two(c, d)),
        [a, b, c, d, e] => better(better(two(a, b), two(c, d)), worth(e)),
        [a, b, c, d, e, f] => better(better(two(a, b), two(c, d)), two(e, f)),
        [a, b, c, d, e, f, g] => better(better(two(a, b), two(c, d)), better(two(e, f), worth(g))),
        _ => options[1..].iter().fold(worth(options[0]), |best, &node| better(best, worth(node))),
    }
}

impl TurnFormula {
    /// The work of one pass.
    pub fn steps(&self) -> f64 {
        (2 * self.exits + 3 * self.nodes.len() + self.branches.len() + self.options.len()) as f64
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.nodes[..])
            + size_of_val(&self.branches[..])
            + size_of_val(&self.options[..])
    }

    /// Adds the values of all nodes to those of the exits, and gives the work done. Loops start at `endless`.
    pub fn values(&self, values: &mut Vec<Value>, endless: Value) -> Result<f64, SolveError> {
        let first = self.exits + self.loops.len();
        values.resize(first + self.nodes.len(), endless);
        let mut steps = 0.0;
        while steps < MOST_LOOP_STEPS {
            self.pass(values, first);
            steps += 2.0 * self.steps();
            let mut has_settled = true;
            for (&node, stand_in) in self.loops.iter().zip(self.exits..) {
                has_settled &= values[node as usize].has_settled(values[stand_in]);
                values[stand_in] = values[node as usize];
            }
            if has_settled {
                return Ok(steps);
            }
        }
        Err(SolveError::Restless)
    }

    fn pass(&self, values: &mut [Value], first: usize) {
        let (mut branches, mut options) = (&self.branches[..], &self.options[..]);
        for (&(kind, count), at) in self.nodes.iter().zip(first..) {
            values[at] = if kind == Kind::Mean {
                take(&mut branches, count).iter().fold(Value { worth: 0.0, length: 1.0 }, |sum, &(node, chance)| {
                    let Value { worth, length } = values[node as usize];
                    Value { worth: sum.worth + chance * worth, length: sum.length + chance * length }
                })
            } else {
                let options = take(&mut options, count).iter().map(|&node| values[node as usize]);
                let worth = best(kind, options.clone().map(|value| value.worth));
                let tie = TIE * worth.abs().max(1.0);
                let length = |value: Value| if (value.worth - worth).abs() <= tie { value.length } else { f64::MAX };
                Value { worth, length: 1.0 + best(Kind::Lowest, options.map(length)) }
            };
        }
    }

    /// Sets the worths of all nodes from those of the exits, in a formula without loops.
    pub fn worths(&self, worths: &mut [f64]) {
        let (mut branches, mut options) = (&self.branches[..], &self.options[..]);
        for (&(kind, count), at) in self.nodes.iter().zip(self.exits..worths.len()) {
            let worth = |node: u32| worths[node as usize];
            worths[at] = match kind {
                Kind::Mean => take(&mut branches, count).iter().map(|&(node, chance)| chance * worth(node)).sum(),
                Kind::Highest => best_of(take(&mut options, count), worth, |a, b| if a > b { a } else { b }),
                Kind::Lowest => best_of(take(&mut options, count), worth, |a, b| if a < b { a } else { b }),
            };
        }
    }

    /// The chance of each exit if the moves are the best by `worths`, and the turn's mean length. `flow` is room to
    /// work, which holds only zeros before and after.
    #[expect(clippy::float_cmp, reason = "a decision's worth is a copy of one option's")]
    pub fn flow(&self, worths: &[f64], flow: &mut Vec<f64>) -> (Vec<f64>, f64) {
        let (mut branches, mut options, mut length) = (self.branches.len(), self.options.len(), 0.0);
        flow.resize(worths.len().max(flow.len()), 0.0);
        let flow = &mut flow[..worths.len()];
        flow[self.root as usize] = 1.0;
        for (&(kind, count), at) in self.nodes.iter().zip(self.exits..worths.len()).rev() {
            let (count, reached) = (count as usize, flow[at]);
            if kind == Kind::Mean {
                branches -= count;
            } else {
                options -= count;
            }
            if reached == 0.0 {
                continue;
            }
            (length, flow[at]) = (length + reached, 0.0);
            if kind == Kind::Mean {
                for &(node, chance) in &self.branches[branches..][..count] {
                    flow[node as usize] += reached * chance;
                }
            } else if let Some(&node) =
                self.options[options..][..count].iter().find(|&&node| worths[node as usize] == worths[at])
            {
                flow[node as usize] += reached;
            }
        }
        (flow[..self.exits].iter_mut().map(std::mem::take).collect(), length)
    }
}
