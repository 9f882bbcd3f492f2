//! The values of moves within a turn, worked out from the values between turns.

use std::hash::Hash;

use super::budget::list_bytes;
use super::expand::{Expander, Root};
use super::formula::Value;
use super::graph::{Graph, GraphIndex, Outline};
use super::model::{After, Model, Point, PointId};
use super::solved::SolvedGame;
use crate::limits::MIB;
use crate::solve::{Effort, SolveError};

/// Past this, the graphs are forgotten.
const KEPT_BYTES: usize = 256 * MIB;

/// One thread's graphs.
pub struct Advice<S> {
    graphs: Vec<Graph<S>>,
    index: GraphIndex<S>,
    bytes: usize,
    /// The graph that was last valued, and the slots at its start.
    current: Option<(usize, Vec<S>)>,
    /// By node of that graph.
    values: Vec<Value>,
}

impl<S> Default for Advice<S> {
    fn default() -> Self {
        Self { graphs: Vec::new(), index: GraphIndex::default(), bytes: 0, current: None, values: Vec::new() }
    }
}

impl<S: Clone + Eq + Hash> Advice<S> {
    /// The value of each option at a choice. `turn_start` is a guess at the slots with which this turn began.
    pub fn options<M: Model<Slot = S>>(
        &mut self,
        (model, table): (&mut M, &SolvedGame<S>),
        (point, slots): (PointId, &[S]),
        turn_start: &[S],
    ) -> Result<Vec<Value>, SolveError> {
        if self.bytes > KEPT_BYTES {
            *self = Self::default();
        }
        let current = self.current.as_ref().map(|(number, _)| *number);
        let mut found = current.and_then(|number| self.find(model, number, point, slots));
        // Only a turn that the solver has been through is sure to be within the limits.
        if found.is_none() && table.value(turn_start).is_some() {
            let number = self.index.find(turn_start).map_or_else(|| self.add(model, turn_start, Root::Turn), Ok)?;
            found = self.find(model, number, point, slots);
        }
        if found.is_none() {
            let number = self.add(model, slots, Root::Point(point))?;
            found = self.find(model, number, point, slots);
        }
        let (number, nodes) = found.expect("a graph has the options at its root");
        self.evaluate(model, table, number, slots)?;
        Ok(nodes.into_iter().map(|node| self.values[node as usize]).collect())
    }

    /// Whether a table has every position in which this turn can end.
    pub fn is_within<M: Model<Slot = S>>(
        model: &mut M,
        table: &SolvedGame<S>,
        (point, slots): (PointId, &[S]),
    ) -> bool {
        let Ok(Graph { outline, .. }) =
            Expander::new(model, &mut [], 2, &Effort::default()).expand(slots, Root::Point(point))
        else {
            return false;
        };
        let mut next = Vec::new();
        !outline.touched.iter().any(|&slot| model.keep(slot))
            && outline.exits.iter().all(|exit| {
                matches!(Outline::leave(model, exit, slots, &mut next), After::Over(_)) || table.value(&next).is_some()
            })
    }

    fn add<M: Model<Slot = S>>(&mut self, model: &mut M, slots: &[S], root: Root) -> Result<usize, SolveError> {
        let graph =
            Expander::new(model, &mut [], 2, &Effort { force: true, ..Effort::default() }).expand(slots, root)?;
        self.bytes += graph.outline.bytes()
            + graph.formula.bytes()
            + graph.places.states.len() * list_bytes::<S>(slots.len())
            + graph.places.after_actions.capacity() * 14;
        if matches!(root, Root::Turn) {
            self.index.add(&graph.outline, self.graphs.len());
        }
        self.graphs.push(graph);
        Ok(self.graphs.len() - 1)
    }

    /// A graph with the node after each option, if it has them all.
    fn find<M: Model<Slot = S>>(
        &self,
        model: &M,
        number: usize,
        point: PointId,
        slots: &[S],
    ) -> Option<(usize, Vec<u32>)> {
        let (Graph { outline, places, .. }, Point::Choice { options, .. }) = (&self.graphs[number], model.point(point))
        else {
            return None;
        };
        let mut state = places.states[0].clone();
        outline.touched.iter().for_each(|&slot| state[slot].clone_from(&slots[slot]));
        let state = places.states.get_index_of(&state)? as u32;
        let node = |option: usize| places.after_actions.get(&(state, model.action(point, option))).copied();
        Some((number, (0..options).map(node).collect::<Option<_>>()?))
    }

    fn evaluate<M: Model<Slot = S>>(
        &mut self,
        model: &M,
        table: &SolvedGame<S>,
        number: usize,
        slots: &[S],
    ) -> Result<(), SolveError> {
        let Graph { outline, formula, .. } = &self.graphs[number];
        let mut start = slots.to_vec();
        outline.touched.iter().zip(&outline.start).for_each(|(&slot, value)| start[slot].clone_from(value));
        if self.current.as_ref().is_some_and(|(known, slots)| *known == number && *slots == start) {
            return Ok(());
        }
        self.current = None;
        self.values.clear();
        let mut next = Vec::new();
        // An exit that the table lacks cannot be reached from the choice, though it can from the graph's start.
        self.values.extend(outline.exits.iter().map(|exit| match Outline::leave(model, exit, &start, &mut next) {
            After::Turn { flips } => table.value(&next).unwrap_or(table.endless).flipped(flips),
            After::Over(worths) => Value { worth: worths[0], length: 0.0 },
        }));
        formula.values(&mut self.values, table.endless)?;
        self.current = Some((number, start));
        Ok(())
    }
}
