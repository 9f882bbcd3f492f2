//! Remembers what steps did.
//!
//! A step's effect depends only on its argument and on the fields that it read, so there is a root for each
//! call or throw. The first branch of a throw is on its faces.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use dicecup_rules::game::Datum;
use dicecup_script::{Allowance, Branches, Link};

use super::effect::{Call, Chance, Cue, Effect, Root, Run};

/// What a step did, and the operations that it took.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Leaf {
    pub effect: Rc<Effect>,
    pub operations: u64,
}

/// One thread's tree.
pub struct Tree {
    calls: FxHashMap<Call, Link>,
    throws: FxHashMap<Chance, Link>,
    branches: Branches,
    leaves: IndexSet<Leaf, FxBuildHasher>,
    /// Each once, so that few are in use and equal ones are the same `Rc`.
    effects: IndexSet<Rc<Effect>, FxBuildHasher>,
}

impl Tree {
    pub fn new(allowance: Arc<Allowance>) -> Self {
        let (calls, throws, leaves, effects) = Default::default();
        Self { calls, throws, branches: Branches::new(allowance), leaves, effects }
    }

    /// What a step does in a position, if that is known. `on_read` gets each slot that was looked at.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "each caller then has branches of its own to predict")]
    pub fn find(&self, cue: Cue, slots: &[Datum], mut on_read: impl FnMut(usize)) -> Option<&Leaf> {
        let root = root_of(cue).0.get().or_else(|| self.look_up_root(cue))?;
        let link = match cue {
            Cue::Call(_) => root,
            Cue::Landed(_, &[place]) => self.branches.follow(root, &Datum::Number(place.into())),
            Cue::Landed(chance, settled) => self.branches.follow(root, &chance.throw.key(settled)),
        };
        self.leaves.get_index(self.branches.find(link, |slot| {
            on_read(slot);
            &slots[slot]
        })?)
    }

    /// Remembers a run from a position, if there is room and it can be repeated without Rhai.
    pub fn add(&mut self, cue: Cue, slots: &[Datum], run: Run) -> Leaf {
        let Run { reads, effect, operations, has_printed, .. } = run;
        let known = self.effects.get(&effect).cloned();
        if has_printed || self.branches.is_full() {
            return Leaf { effect: known.unwrap_or(effect), operations };
        }
        let mut bytes = if known.is_some() { 0 } else { effect.bytes() };
        // A copy has no spare room, and leaves the run's own to be used again.
        let leaf = Leaf { effect: known.unwrap_or_else(|| Effect::clone(&effect).into()), operations };
        self.effects.insert(Rc::clone(&leaf.effect));
        let (index, is_new) = self.leaves.insert_full(leaf.clone());
        bytes += usize::from(is_new) * 2 * size_of::<Leaf>();

        let key = if let Cue::Landed(chance, settled) = cue { Some(chance.throw.key(settled)) } else { None };
        let path = key.iter().map(|key| (0, key)).chain(reads.iter().map(|&slot| (slot, &slots[slot])));
        let known_root = root_of(cue).0.get();
        let root = self.branches.add(known_root.unwrap_or(0), path, index);
        if known_root.is_none() {
            bytes += match cue {
                Cue::Call(call) => {
                    self.calls.insert(call.clone(), root);
                    call.bytes()
                }
                Cue::Landed(chance, _) => {
                    self.throws.insert(chance.clone(), root);
                    size_of::<Chance>() + chance.throw.bytes()
                }
            };
        }
        self.branches.count(bytes);
        leaf
    }

    #[inline(never)]
    fn look_up_root(&self, cue: Cue) -> Option<u32> {
        let root = match cue {
            Cue::Call(call) => self.calls.get(call),
            Cue::Landed(chance, _) => self.throws.get(chance),
        };
        root_of(cue).0.set(root.copied());
        root_of(cue).0.get()
    }
}

#[inline]
fn root_of(cue: Cue<'_>) -> &Root {
    match cue {
        Cue::Call(call) => &call.root,
        Cue::Landed(chance, _) => &chance.root,
    }
}
