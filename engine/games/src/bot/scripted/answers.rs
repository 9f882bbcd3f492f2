//! Remembers what a bot answered, by the properties that it read.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use dicecup_rules::game::{Action, Datum};
use dicecup_script::{Allowance, Branches, Link, Trial};

use super::seen::{Seen, SeenState};
use crate::fields::Described;

/// One bot's answers on one thread.
pub struct Answers<G: Described> {
    branches: Branches,
    root: Link,
    /// An answer and the operations that it took, with the move that it was.
    leaves: IndexMap<(Action, u64), G::Move, FxBuildHasher>,
    pub trial: Trial,
}

impl<G: Described> Answers<G> {
    pub fn new(allowance: &Arc<Allowance>) -> Self {
        Self {
            branches: Branches::new(Arc::clone(allowance)),
            root: 0,
            leaves: IndexMap::default(),
            trial: Trial::default(),
        }
    }

    /// The move that `choose` would return and the operations that it would take, if that is known and legal.
    #[inline]
    pub fn find(&mut self, position: &SeenState<G>, game: &G, state: &G::State) -> Option<(G::Move, u64)> {
        let leaf = self.branches.find(self.root, |property| position.read(property))?;
        let ((action, operations), &chosen) = self.leaves.get_index(leaf)?;
        let chosen = if G::ACTIONS_VARY { game.meaning(state, action)? } else { chosen };
        game.check(state, chosen).ok()?;
        self.trial.count_hit();
        Some((chosen, *operations))
    }

    /// Adds a call that has read these properties.
    pub fn add(&mut self, position: &dyn Seen, reads: &[usize], answer: (Action, u64), chosen: G::Move) {
        if self.branches.is_full() {
            return;
        }
        let bytes = 2 * size_of::<((Action, u64), G::Move)>() + answer.0.argument.as_ref().map_or(0, Datum::bytes);
        let (leaf, known) = self.leaves.insert_full(answer, chosen);
        self.branches.count(if known.is_some() { 0 } else { bytes });
        let path = reads.iter().map(|&property| (property, position.read(property)));
        self.root = self.branches.add(self.root, path, leaf);
    }
}
