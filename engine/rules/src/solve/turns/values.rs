//! Gives each position its value, component by component.
//!
//! One thread solves a component from start to end, so the number of threads changes no digit.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::components::Components;
use super::explore::SHARE_OF_WORK;
use super::formula::{Value, is_settled};
use super::starts::{Link, TurnStarts};
use crate::solve::{Effort, SolveError};

/// The largest component that is solved as a system of equations, and how often that is tried.
const MOST_UNKNOWNS: usize = 48;
const MOST_POLICIES: usize = 30;
/// With a smaller pivot, the moves that were picked hardly ever leave the component.
const LEAST_PIVOT: f64 = 1e-7;
/// About the work that is worth a job of its own.
const JOB_STEPS: f64 = 2e5;
/// Sweeps after which even a small component counts as never settling.
const MOST_SWEEPS: usize = 10_000_000;

struct Valuer<'a> {
    starts: &'a TurnStarts,
    components: &'a Components,
    effort: &'a Effort<'a>,
    /// Which of each ending's values counts.
    seat: usize,
    endless: Value,
    /// By position, the bits of its worth and its length.
    values: Vec<[AtomicU64; 2]>,
    /// The work of all sweeps so far.
    swept: AtomicU64,
    /// By formula, how the best moves ended its turn in a position of an earlier level. They are mostly near the best
    /// in the next, and so give a good first guess.
    earlier: Vec<Option<Endings>>,
}

/// How a turn ends under some moves.
#[derive(Clone)]
struct Endings {
    /// By exit.
    chances: Vec<f64>,
    length: f64,
}

/// One thread's room to work.
#[derive(Default)]
struct Scratch {
    values: Vec<Value>,
    /// By member of the component.
    worths: Vec<Vec<f64>>,
    flow: Vec<f64>,
    /// Positions that it has solved.
    solved: Vec<(usize, Endings)>,
}

/// By position, its value for the endings' value at `seat`. Play that never ends is worth `endless`.
pub fn values(
    starts: &TurnStarts,
    components: &Components,
    seat: usize,
    endless: Value,
    effort: &Effort,
) -> Result<Vec<Value>, SolveError> {
    let mut valuer = Valuer {
        starts,
        components,
        effort,
        seat,
        endless,
        values: starts.positions.iter().map(|_| Default::default()).collect(),
        swept: 0.into(),
        earlier: vec![None; starts.formulas.len()],
    };
    let steps_of =
        |part: &Range<u32>| components.members(part).map(|member| starts.formula(member).steps()).sum::<f64>();
    let (total, mut done) = (steps_of(&(0..components.order.len() as u32)), 0.0);
    let (failure, mut spare) = (OnceLock::new(), Mutex::new(Vec::<Scratch>::new()));
    for level in &components.levels {
        let steps: f64 = level.iter().map(steps_of).sum();
        let per_job = (level.len() as f64 * JOB_STEPS / steps.max(1.0)).ceil() as usize;
        effort.share(level.chunks(per_job), |job| {
            let mut scratch = spare.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
            if let Err(error) = job.iter().try_for_each(|part| valuer.solve(part, &mut scratch)) {
                failure.get_or_init(|| error);
            }
            spare.lock().unwrap_or_else(PoisonError::into_inner).push(scratch);
        });
        if let Some(error) = failure.get() {
            return Err(error.clone());
        }
        let spare = spare.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut solved: Vec<_> = spare.iter_mut().flat_map(|scratch| scratch.solved.drain(..)).collect();
        solved.sort_unstable_by_key(|(position, _)| *position);
        for (position, endings) in solved {
            valuer.earlier[starts.positions[position].0 as usize] = Some(endings);
        }
        done += steps;
        (effort.progress)(SHARE_OF_WORK + (1.0 - SHARE_OF_WORK) * done / total);
    }
    Ok((0..starts.positions.len()).map(|position| valuer.get(position)).collect())
}

impl Valuer<'_> {
    #[inline]
    fn get(&self, position: usize) -> Value {
        let [worth, length] = &self.values[position];
        Value { worth: f64::from_bits(worth.load(Relaxed)), length: f64::from_bits(length.load(Relaxed)) }
    }

    fn set(&self, position: usize, value: Value) {
        self.values[position][0].store(value.worth.to_bits(), Relaxed);
        self.values[position][1].store(value.length.to_bits(), Relaxed);
    }

    #[inline]
    fn after(&self, link: Link) -> Value {
        link.position().map_or_else(
            || Value { worth: self.starts.endings[link.number()][self.seat], length: 0.0 },
            |position| self.get(position).flipped(link.flips()),
        )
    }

    fn members(&self, part: &Range<u32>) -> impl Iterator<Item = usize> + use<'_> {
        self.components.members(part)
    }

    /// The place in its component of the position that a link leads to, if it stays inside.
    #[inline]
    fn inside(&self, part: &Range<u32>, link: Link) -> Option<usize> {
        let place = self.components.places[link.position()?];
        part.contains(&place).then(|| (place - part.start) as usize)
    }

    fn solve(&self, part: &Range<u32>, scratch: &mut Scratch) -> Result<(), SolveError> {
        let leads_back =
            |member: usize| self.starts.links(member).iter().any(|&link| self.inside(part, link).is_some());
        if !self.members(part).any(leads_back) {
            return self.sweep(part, scratch).map(drop);
        }
        let is_plain = |member: usize| self.starts.formula(member).loops.is_empty();
        if part.len() <= MOST_UNKNOWNS && self.members(part).all(is_plain) && self.improve_policies(part, scratch) {
            return Ok(());
        }
        self.members(part).for_each(|member| self.set(member, self.endless));
        for _ in 0..MOST_SWEEPS {
            let (has_settled, steps) = self.sweep(part, scratch)?;
            self.effort.check_spent((self.swept.fetch_add(steps as u64, Relaxed) + steps as u64) as f64)?;
            if has_settled {
                return Ok(());
            }
        }
        Err(SolveError::Restless)
    }

    /// Values each member from the latest values of the others. Says whether none moved, and gives the work.
    fn sweep(&self, part: &Range<u32>, Scratch { values, .. }: &mut Scratch) -> Result<(bool, f64), SolveError> {
        let (mut has_settled, mut steps) = (true, 0.0);
        for member in self.members(part) {
            let formula = self.starts.formula(member);
            values.clear();
            values.extend(self.starts.links(member).iter().map(|&link| self.after(link)));
            steps += formula.values(values, self.endless)?;
            has_settled &= values[formula.root as usize].has_settled(self.get(member));
            self.set(member, values[formula.root as usize]);
        }
        Ok((has_settled, steps))
    }

    /// Picks the best moves by the values so far, solves for the values of those moves, and so on. It fails where
    /// the moves would stay in the component for ever, or keep changing.
    fn improve_policies(&self, part: &Range<u32>, Scratch { worths, flow, solved, .. }: &mut Scratch) -> bool {
        let size = part.len();
        worths.resize(size.max(worths.len()), Vec::new());
        let earlier = self.members(part).map(|member| self.earlier[self.starts.positions[member].0 as usize].as_ref());
        let is_guessed = earlier.collect::<Option<Vec<_>>>().is_some_and(|earlier| self.follow(part, earlier));
        let mut endings = Vec::new();
        for tried in 0..MOST_POLICIES {
            let mut has_settled = tried > 0;
            for (member, worths) in self.members(part).zip(&mut *worths) {
                let (formula, links) = (self.starts.formula(member), self.starts.links(member));
                worths.resize(formula.exits + formula.nodes.len(), 0.0);
                worths.iter_mut().zip(links).for_each(|(worth, &link)| *worth = self.after(link).worth);
                if tried == 0 && !is_guessed {
                    self.guess(part, links, worths);
                }
                formula.worths(worths);
                has_settled &= is_settled(worths[formula.root as usize], self.get(member).worth);
            }
            if has_settled {
                solved.extend(self.members(part).zip(endings));
                return self.members(part).all(|member| !self.get(member).is_endless());
            }
            let ending = |(member, worths): (usize, &Vec<f64>)| {
                let (chances, length) = self.starts.formula(member).flow(worths, flow);
                Endings { chances, length }
            };
            endings = self.members(part).zip(&*worths).map(ending).collect();
            if !self.follow(part, &endings) {
                return false;
            }
        }
        false
    }

    /// Gives the members the values of turns that end in these ways, unless those hardly ever leave the component.
    fn follow<'a>(&self, part: &Range<u32>, endings: impl IntoIterator<Item = &'a Endings>) -> bool {
        let equation = |(row, (member, endings))| self.equation(part, row, member, endings);
        let mut equations: Vec<Equation> = self.members(part).zip(endings).enumerate().map(equation).collect();
        let is_solved = eliminate(&mut equations);
        if is_solved {
            self.members(part).zip(&equations).for_each(|(member, equation)| self.set(member, equation.known));
        }
        is_solved
    }

    /// A turn that stays in the component has mostly gained nothing, so it starts at the worst of the others.
    fn guess(&self, part: &Range<u32>, links: &[Link], worths: &mut [f64]) {
        let outside = links.iter().zip(&*worths).filter(|(link, _)| self.inside(part, **link).is_none());
        let worst = outside.map(|(_, worth)| *worth).reduce(f64::min).unwrap_or(self.endless.worth);
        let inside = links.iter().zip(worths).filter(|(link, _)| self.inside(part, **link).is_some());
        inside.for_each(|(_, worth)| *worth = worst);
    }

    fn equation(&self, part: &Range<u32>, row: usize, member: usize, endings: &Endings) -> Equation {
        let Endings { ref chances, length } = *endings;
        let mut equation = Equation { factors: vec![[0.0; 2]; part.len()], known: Value { worth: 0.0, length } };
        equation.factors[row] = [1.0; 2];
        for (&link, &chance) in self.starts.links(member).iter().zip(chances).filter(|(_, chance)| **chance > 0.0) {
            let known = match self.inside(part, link) {
                Some(column) => {
                    equation.factors[column][0] -= if link.flips() { -chance } else { chance };
                    equation.factors[column][1] -= chance;
                    Value::default().flipped(link.flips())
                }
                None => self.after(link),
            };
            equation.known.worth += chance * known.worth;
            equation.known.length += chance * known.length;
        }
        equation
    }
}

/// One row of two systems: the members' worths times the first factors, and their lengths times the second.
struct Equation {
    factors: Vec<[f64; 2]>,
    known: Value,
}

/// Leaves each member's value in `known`. The diagonal dominates, so the rows need no exchanging.
fn eliminate(equations: &mut [Equation]) -> bool {
    for at in 0..equations.len() {
        let (above, rest) = equations.split_at_mut(at);
        let Some((pivot, below)) = rest.split_first_mut() else { break };
        let [for_worth, for_length] = pivot.factors[at];
        if for_worth.min(for_length) < LEAST_PIVOT {
            return false;
        }
        pivot.factors.iter_mut().for_each(|factor| *factor = [factor[0] / for_worth, factor[1] / for_length]);
        pivot.known = Value { worth: pivot.known.worth / for_worth, length: pivot.known.length / for_length };
        for other in above.iter_mut().chain(below) {
            let [for_worth, for_length] = other.factors[at];
            for (factor, taken) in other.factors.iter_mut().zip(&pivot.factors).skip(at) {
                *factor = [factor[0] - for_worth * taken[0], factor[1] - for_length * taken[1]];
            }
            other.known.worth -= for_worth * pivot.known.worth;
            other.known.length -= for_length * pivot.known.length;
        }
    }
    true
}
