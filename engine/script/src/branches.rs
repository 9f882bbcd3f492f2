//! The tree in which own games remember their steps, and bots their answers.
//!
//! A call that has no randomness and no memory depends only on what it read. The tree branches on each
//! value in the order read, and ends in the number of a leaf. Nothing is ever dropped: a full tree stops growing.

use std::borrow::Borrow;
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use dicecup_rules::game::Datum;

/// Booleans and the numbers from 0 up to about this are looked up in an array.
const DENSE: usize = 256;
/// Collections grow by doubling, and the allocator adds to each block.
const OVERHEAD: usize = 2;

const MISSES_PER_TRIAL: u64 = 8192;
const COMPILED_MISSES_PER_TRIAL: u64 = 1024;
/// The most hits that a trial asks for each miss, in tenths.
const MOST_TENTHS: u64 = 30;

/// A branch's index times two, or a leaf's times two plus one. 0 stands for nothing.
pub type Link = u32;

#[derive(Default)]
struct Branch {
    /// What it branches on.
    slot: u32,
    /// The first link that was set, and a bit for each place in `dense` that has it. Most values of a score
    /// lead the same way, and a processor can guess that, while it must wait for `dense`.
    usual: (Link, u128),
    dense: Vec<Link>,
    /// Boxed, so that more branches fit in the processor's cache.
    sparse: Option<Box<FxHashMap<Datum, Link>>>,
}

#[inline]
fn dense_index(value: &Datum) -> Option<usize> {
    match *value {
        Datum::Number(number) if (number as u64) < DENSE as u64 => Some(number as usize + 2),
        Datum::Flag(flag) => Some(flag.into()),
        _ => None,
    }
}

impl Branch {
    #[inline]
    fn get(&self, value: &Datum) -> Link {
        let Some(index) = dense_index(value) else { return self.get_sparse(value) };
        if index < 128 && self.usual.1 >> index & 1 == 1 {
            self.usual.0
        } else {
            self.dense.get(index).copied().unwrap_or(0)
        }
    }

    #[inline(never)]
    fn get_sparse(&self, value: &Datum) -> Link {
        self.sparse.as_ref().and_then(|sparse| sparse.get(value)).copied().unwrap_or(0)
    }

    /// Gives the bytes that this took.
    fn set(&mut self, value: &Datum, link: Link) -> usize {
        let Some(index) = dense_index(value) else {
            self.sparse.get_or_insert_default().insert(value.clone(), link);
            return value.bytes() + 2 * size_of::<Link>();
        };
        let before = self.dense.len();
        self.dense.resize(before.max(index + 1), 0);
        self.dense[index] = link;
        if index < 128 && (self.usual.1 == 0 || self.usual.0 == link) {
            self.usual = (link, self.usual.1 | 1 << index);
        }
        (self.dense.len() - before) * size_of::<Link>()
    }
}

/// The bytes that some trees may take together.
#[derive(Debug)]
pub struct Allowance {
    limit: usize,
    taken: AtomicUsize,
}

impl Allowance {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, taken: 0.into() })
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn taken(&self) -> usize {
        self.taken.load(Relaxed)
    }
}

/// Tells whether remembering pays. After each so many calls that had to run, it must have saved enough others.
#[derive(Clone, Default)]
pub struct Trial {
    hits: Cell<u64>,
    misses: Cell<u64>,
    has_failed: Cell<bool>,
}

impl Trial {
    /// Counts a call that was remembered.
    #[inline]
    pub fn count_hit(&self) {
        self.hits.update(|hits| hits + 1);
    }

    /// Counts one that had to run. A compiled one is so quick that each trial asks more than the last, up to a limit.
    pub fn count_miss(&self, is_compiled: bool) {
        self.misses.update(|misses| misses + 1);
        let per_trial = if is_compiled { COMPILED_MISSES_PER_TRIAL } else { MISSES_PER_TRIAL };
        if self.misses.get().is_multiple_of(per_trial) {
            let tenths = if is_compiled { (self.misses.get() / per_trial).min(MOST_TENTHS) } else { 1 };
            self.has_failed.set(10 * self.hits.take() < tenths * per_trial);
        }
    }

    /// Whether it is time to stop remembering.
    #[inline]
    pub fn has_failed(&self) -> bool {
        self.has_failed.get()
    }
}

/// The branches of one thread's tree. Its owner keeps the roots and the leaves.
pub struct Branches {
    all: Vec<Branch>,
    allowance: Arc<Allowance>,
    bytes: usize,
}

impl Branches {
    pub fn new(allowance: Arc<Allowance>) -> Self {
        Self { all: vec![Branch::default()], allowance, bytes: 0 }
    }

    /// Whether it may not grow.
    pub fn is_full(&self) -> bool {
        self.allowance.taken() >= self.allowance.limit
    }

    /// Where one value leads from a branch.
    #[inline]
    pub fn follow(&self, branch: Link, value: &Datum) -> Link {
        self.all[branch as usize / 2].get(value)
    }

    /// The leaf below a link, where `read` gives the value in a slot.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "each caller then has branches of its own to predict")]
    pub fn find<V: Borrow<Datum>>(&self, mut link: Link, mut read: impl FnMut(usize) -> V) -> Option<usize> {
        while link & 1 == 0 {
            let branch = self.all.get(link as usize / 2).filter(|_| link != 0)?;
            link = branch.get(read(branch.slot as usize).borrow());
        }
        Some(link as usize / 2)
    }

    /// Adds the way from `root`, through these slots with their values, to a leaf. Gives the root, which may be new.
    pub fn add<V: Borrow<Datum>>(
        &mut self,
        mut root: Link,
        path: impl Iterator<Item = (usize, V)>,
        leaf: usize,
    ) -> Link {
        let (mut link, mut parent, mut bytes) = (root, None::<(Link, V)>, 0);
        for step in path.map(Some).chain([None]) {
            if link == 0 || step.is_none() {
                link = step.as_ref().map_or(2 * leaf as Link + 1, |(slot, _)| self.add_branch(*slot, &mut bytes));
                match &parent {
                    Some((branch, value)) => bytes += self.all[*branch as usize / 2].set(value.borrow(), link),
                    None => root = link,
                }
            }
            if let Some((_, value)) = step {
                (link, parent) = (self.follow(link, value.borrow()), Some((link, value)));
            }
        }
        self.count(bytes);
        root
    }

    /// Counts memory that the owner keeps for it.
    pub fn count(&mut self, bytes: usize) {
        self.bytes += OVERHEAD * bytes;
        self.allowance.taken.fetch_add(OVERHEAD * bytes, Relaxed);
    }

    fn add_branch(&mut self, slot: usize, bytes: &mut usize) -> Link {
        // With the first block of either of its tables.
        *bytes += size_of::<Branch>() + 96;
        self.all.push(Branch { slot: slot as u32, ..Branch::default() });
        2 * (self.all.len() as Link - 1)
    }
}

impl Drop for Branches {
    fn drop(&mut self) {
        self.allowance.taken.fetch_sub(self.bytes, Relaxed);
    }
}
