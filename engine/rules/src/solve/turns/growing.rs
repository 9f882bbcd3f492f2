//! A turn's graph while it grows. Equal places get one node, and so do decisions with equal options.

use std::cell::Cell;
use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::{Numbered, list_bytes};
use super::formula::{Kind, TurnFormula};
use super::graph::{Exit, Graph, Outline, Places};
use super::model::{Cursor, PointId};
use crate::solve::SolveError;

/// The work of finding a state that has changed.
const STEPS_PER_STATE: f64 = 100.0;

/// While a graph grows, these bits mark an exit's or a stand-in's number, and a node that is being expanded.
const EXIT: u32 = 1 << 31;
const STAND_IN: u32 = 1 << 30;
const OPEN: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub enum Task {
    Throw(PointId),
    /// Options that are weighed in this way.
    Choose(PointId, Kind),
    Act(u32),
}

/// A place whose edges are being followed.
pub struct OpenPlace {
    pub state: u32,
    pub task: Task,
    /// The outcomes or options that are left.
    pub next: usize,
    pub end: usize,
    /// Where its edges begin among the pending ones.
    first_edge: usize,
    /// The chance of the edge that is being followed.
    pub chance: f64,
}

/// A graph that is growing.
pub struct GrowingGraph<S> {
    touched: Vec<Cell<bool>>,
    pub states: Numbered<S>,
    scratch: Vec<S>,
    pub frames: Vec<OpenPlace>,
    pub pending: Vec<(u32, f64)>,
    /// Nodes by state and point, and by state and action.
    throws: FxHashMap<(u32, PointId), u32>,
    after_actions: FxHashMap<(u32, u32), u32>,
    exits: IndexSet<(u32, PointId), FxBuildHasher>,
    /// The places that were met again while open: whether each is an action, with its key.
    loops: IndexSet<(bool, (u32, u32)), FxBuildHasher>,
    /// Decisions by their options, with their kind last.
    decisions: FxHashMap<Box<[u32]>, u32>,
    key: Vec<u32>,
    formula: TurnFormula,
}

impl<S: Clone + Eq + Hash> GrowingGraph<S> {
    pub fn new(slots: &[S]) -> Self {
        let (scratch, frames, pending, throws, after_actions, exits, loops, decisions, key, formula) =
            Default::default();
        let (touched, states) = (vec![Cell::new(false); slots.len()], [slots.into()].into_iter().collect());
        Self { touched, states, scratch, frames, pending, throws, after_actions, exits, loops, decisions, key, formula }
    }

    pub fn bytes(&self) -> usize {
        let entries = self.throws.len() + self.after_actions.len() + 3 * self.decisions.len() + self.frames.len();
        self.states.len() * list_bytes::<S>(self.touched.len()) + 32 * entries + 2 * self.formula.bytes()
    }

    /// A state's slots, to be read.
    pub fn cursor(&mut self, state: u32) -> Cursor<'_, S> {
        Cursor::new(&self.states[state as usize], &mut self.scratch, &self.touched)
    }

    /// The node of a way out.
    #[inline]
    pub fn exit(&mut self, state: u32, point: PointId) -> u32 {
        EXIT | self.exits.insert_full((state, point)).0 as u32
    }

    /// Lets the model go on from a state, and gives the state that it comes to.
    #[inline]
    pub fn go<T>(
        &mut self,
        state: u32,
        steps: &mut f64,
        go_on: impl FnOnce(&mut Cursor<S>) -> Result<T, SolveError>,
    ) -> Result<(u32, T), SolveError> {
        let mut cursor = self.cursor(state);
        let reached = go_on(&mut cursor)?;
        if !cursor.is_written {
            return Ok((state, reached));
        }
        *steps += STEPS_PER_STATE;
        let known = self.states.get_index_of(&self.scratch[..]);
        Ok((known.unwrap_or_else(|| self.states.insert_full(self.scratch[..].into()).0) as u32, reached))
    }

    /// The node of a throw or an action if it has been met before, and else a frame for it.
    #[inline]
    pub fn visit(&mut self, state: u32, task: Task, edges: usize) -> Option<u32> {
        let (known, number) = match task {
            Task::Act(action) => (&mut self.after_actions, action),
            Task::Throw(point) | Task::Choose(point, _) => (&mut self.throws, point),
        };
        match known.get(&(state, number)) {
            Some(&OPEN) => {
                Some(STAND_IN | self.loops.insert_full((matches!(task, Task::Act(_)), (state, number))).0 as u32)
            }
            Some(&node) => Some(node),
            None => {
                known.insert((state, number), OPEN);
                self.push_frame(state, task, edges);
                None
            }
        }
    }

    #[inline]
    pub fn push_frame(&mut self, state: u32, task: Task, end: usize) {
        self.frames.push(OpenPlace {
            state,
            task,
            next: 0,
            end,
            first_edge: self.pending.len(),
            chance: 1.0 / end as f64,
        });
    }

    /// Makes the top frame's node, or finds an equal one.
    pub fn finish_frame(&mut self) -> u32 {
        let OpenPlace { state, task, first_edge, .. } = self.frames.pop().expect("a frame is open");
        let edges = &mut self.pending[first_edge..];
        edges.sort_by_key(|&(node, _)| node);
        let TurnFormula { nodes, branches, options, .. } = &mut self.formula;
        let same_node = edges.chunk_by(|a, b| a.0 == b.0);
        let mut node = nodes.len() as u32;
        match task {
            _ if edges[0].0 == edges[edges.len() - 1].0 => node = edges[0].0,
            Task::Choose(_, kind @ (Kind::Highest | Kind::Lowest)) => {
                self.key.clear();
                self.key.extend(same_node.map(|edges| edges[0].0).chain([kind as u32]));
                if let Some(&known) = self.decisions.get(&self.key[..]) {
                    node = known;
                } else {
                    self.decisions.insert(self.key[..].into(), node);
                    self.key.pop();
                    nodes.push((kind, self.key.len() as u32));
                    options.extend(&self.key);
                }
            }
            _ => {
                let first = branches.len();
                branches.extend(same_node.map(|edges| (edges[0].0, edges.iter().map(|edge| edge.1).sum::<f64>())));
                // Chances that add up to a hair over 1 would keep a loop from settling.
                let total: f64 = branches[first..].iter().map(|branch| branch.1).sum();
                branches[first..].iter_mut().for_each(|branch| branch.1 /= total);
                nodes.push((Kind::Mean, (branches.len() - first) as u32));
            }
        }
        self.pending.truncate(first_edge);
        match task {
            Task::Throw(point) => self.throws.insert((state, point), node),
            Task::Act(action) => self.after_actions.insert((state, action), node),
            Task::Choose(..) => None,
        };
        node
    }

    pub fn finish(self, root: u32) -> Graph<S> {
        let Self { touched, states, throws, mut after_actions, exits, loops, mut formula, .. } = self;
        let placed = |node: u32| match node {
            EXIT.. => node - EXIT,
            STAND_IN.. => node - STAND_IN + exits.len() as u32,
            _ => node + (exits.len() + loops.len()) as u32,
        };
        let loop_node =
            |(is_action, key): &(bool, _)| placed(if *is_action { after_actions[key] } else { throws[key] });
        (formula.exits, formula.root, formula.loops) =
            (exits.len(), placed(root), loops.iter().map(loop_node).collect());
        let branches = formula.branches.iter_mut().map(|(node, _)| node);
        branches.chain(&mut formula.options).chain(after_actions.values_mut()).for_each(|node| *node = placed(*node));
        formula.nodes.shrink_to_fit();
        formula.branches.shrink_to_fit();
        formula.options.shrink_to_fit();

        let touched: Vec<usize> = (0..touched.len()).filter(|&slot| touched[slot].get()).collect();
        let exit = |&(state, point): &(u32, PointId)| {
            let slots = &states[state as usize];
            let changed = touched.iter().filter(|&&slot| slots[slot] != states[0][slot]);
            Exit { point, changes: changed.map(|&slot| (slot, slots[slot].clone())).collect() }
        };
        let (start, exits) =
            (touched.iter().map(|&slot| states[0][slot].clone()).collect(), exits.iter().map(exit).collect());
        Graph { outline: Outline { touched, start, exits }, formula, places: Places { states, after_actions } }
    }
}
