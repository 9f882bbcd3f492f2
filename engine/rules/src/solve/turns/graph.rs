//! An expanded turn, and finding the one that a position shares.

use rustc_hash::FxHashMap;

use super::budget::{Numbered, list_bytes};
use super::formula::TurnFormula;
use super::model::{After, Model, PointId};

/// One way out of a turn.
pub struct Exit<S> {
    pub point: PointId,
    /// The slots that differ from the turn's start.
    pub changes: Box<[(usize, S)]>,
}

/// How a turn begins and ends. It holds for any values of the slots that it does not touch.
pub struct Outline<S> {
    pub touched: Vec<usize>,
    /// Their values at the start.
    pub start: Vec<S>,
    pub exits: Vec<Exit<S>>,
}

impl<S: Clone> Outline<S> {
    /// Leaves in `next` the slots after an exit, given those at the start.
    #[inline]
    pub fn leave<M: Model<Slot = S>>(model: &M, exit: &Exit<S>, start: &[S], next: &mut Vec<S>) -> After {
        start.clone_into(next);
        exit.changes.iter().for_each(|(slot, value)| next[*slot].clone_from(value));
        model.close(exit.point, next)
    }

    pub fn bytes(&self) -> usize {
        let exit = |exit: &Exit<S>| size_of::<Exit<S>>() + 16 + size_of_val(&*exit.changes);
        3 * list_bytes::<S>(self.start.len()) + self.exits.iter().map(exit).sum::<usize>()
    }
}

/// Where the places within a turn are in its formula.
pub struct Places<S> {
    /// The first is the turn's start.
    pub states: Numbered<S>,
    /// By state and action.
    pub after_actions: FxHashMap<(u32, u32), u32>,
}

/// All that is known of one turn.
pub struct Graph<S> {
    pub outline: Outline<S>,
    pub formula: TurnFormula,
    pub places: Places<S>,
}

/// The numbers of graphs, by the slots that they touch and then by those slots' values.
pub struct GraphIndex<S>(Vec<(Vec<usize>, ByValues<S>)>);

type ByValues<S> = FxHashMap<Vec<S>, usize>;

impl<S> Default for GraphIndex<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Clone + Eq + std::hash::Hash> GraphIndex<S> {
    /// The graph of the turn that starts from these slots, if one is known.
    pub fn find(&self, slots: &[S]) -> Option<usize> {
        let mut key = Vec::new();
        self.0.iter().find_map(|(touched, graphs)| {
            key.clear();
            key.extend(touched.iter().map(|&slot| slots[slot].clone()));
            graphs.get(&key).copied()
        })
    }

    /// The work of [`GraphIndex::find`].
    pub fn steps(&self) -> f64 {
        60.0 * self.0.len() as f64
    }

    pub fn add(&mut self, outline: &Outline<S>, number: usize) {
        let at = self.0.iter().position(|(touched, _)| *touched == outline.touched).unwrap_or_else(|| {
            self.0.push((outline.touched.clone(), ByValues::default()));
            self.0.len() - 1
        });
        self.0[at].1.insert(outline.start.clone(), number);
    }
}
