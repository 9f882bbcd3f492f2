//! Finds every position between turns that play can reach, within the limits.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::budget::{MOST_VALUES, Numbered, check_growth, list_bytes, too_wide};
use super::expand::{Expander, Root};
use super::graph::{Graph, GraphIndex, Outline};
use super::model::{After, Model};
use super::starts::{Link, TurnStarts};
use crate::solve::size::{MOST_BYTES, work};
use crate::solve::{Effort, SolveError};
use crate::text::grouped;

/// The work of finding where one exit leads.
const STEPS_PER_LINK: f64 = 120.0;
/// About how often a position's formula is run before its value is known.
const PASSES: f64 = 4.0;
/// What a position takes besides its slots and links, while it is ordered and valued.
const POSITION_BYTES: usize = 80;
/// The part of the progress bar that exploring fills.
pub const SHARE_OF_WORK: f64 = 0.25;

/// A whole game, without its values.
pub struct Explored<S> {
    /// The start of the game, which comes first, has no slots here.
    pub positions: Numbered<S>,
    pub starts: TurnStarts,
    /// The work done and to come.
    pub steps: f64,
}

pub fn explore<M: Model>(expander: &mut Expander<M>, effort: &Effort) -> Result<Explored<M::Slot>, SolveError> {
    loop {
        if let Some(explored) = attempt(expander, effort)? {
            return Ok(explored);
        }
        expander.refuse_endless_rounds()?;
    }
}

/// Gives up once a turn depends on a slot that the model has not kept so far.
fn attempt<M: Model>(expander: &mut Expander<M>, effort: &Effort) -> Result<Option<Explored<M::Slot>>, SolveError> {
    let mut positions: Numbered<M::Slot> = [Box::default()].into_iter().collect();
    let (mut starts, mut outlines, mut index) = (TurnStarts::default(), Vec::new(), GraphIndex::default());
    let mut endings = IndexSet::<Vec<u64>, FxBuildHasher>::default();
    let (mut slots, mut next) = (expander.model.start(), Vec::new());
    let (mut steps, mut graph_bytes, mut checked) = (0.0, 0, 0);
    for at in 0.. {
        let Some(position) = positions.get_index(at) else { break };
        if at > 0 {
            slots.clone_from_slice(position);
        }
        let number = index.find(&slots).unwrap_or(outlines.len());
        if number == outlines.len() {
            let Graph { outline, formula, .. } =
                expander.expand(&slots, if at == 0 { Root::Game } else { Root::Turn })?;
            if outline.touched.iter().filter(|&&slot| expander.model.keep(slot)).count() > 0 {
                return Ok(None);
            }
            if at > 0 {
                index.add(&outline, number);
            }
            graph_bytes += outline.bytes() + formula.bytes();
            outlines.push(outline);
            starts.formulas.push(formula);
        }
        starts.positions.push((number as u32, starts.links.len()));
        for exit in &outlines[number].exits {
            starts.links.push(match Outline::leave(expander.model, exit, &slots, &mut next) {
                After::Turn { flips } => {
                    let known = positions.get_index_of(&next[..]);
                    Link::to_position(known.unwrap_or_else(|| positions.insert_full(next[..].into()).0), flips)
                }
                After::Over(worths) => {
                    Link::to_ending(endings.insert_full(worths.into_iter().map(f64::to_bits).collect()).0)
                }
            });
        }
        let formula = &starts.formulas[number];
        steps += index.steps() + STEPS_PER_LINK * formula.exits as f64 + PASSES * formula.steps();
        if !effort.force {
            check_growth(expander.model, &positions, MOST_VALUES, &mut checked)?;
            let bytes = positions.len() * (list_bytes::<M::Slot>(slots.len()) + POSITION_BYTES)
                + starts.links.capacity() * size_of::<Link>()
                + graph_bytes
                + expander.model.spent().bytes;
            if steps + expander.steps() > effort.most_steps || bytes as f64 > MOST_BYTES {
                let found = grouped(positions.len() as u64);
                let passed = if bytes as f64 > MOST_BYTES { "4 GiB".to_owned() } else { work(effort.most_steps) };
                let limit = format!("after {found} positions, it has passed the limit of {passed}");
                return Err(too_wide(expander.model, &positions, limit));
            }
        }
        if at % 64 == 0 {
            (effort.progress)(SHARE_OF_WORK * at as f64 / positions.len() as f64);
        }
    }
    starts.endings = endings.into_iter().map(|ending| ending.into_iter().map(f64::from_bits).collect()).collect();
    Ok(Some(Explored { positions, starts, steps: steps + expander.steps() }))
}
