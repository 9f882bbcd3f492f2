//! The states that are still possible by what both seats know, and how they go on.
//!
//! In a stage, each seat has one of some secrets: all that it knows beyond that. Its slots are those secrets, or for the
//! seat that must move, each secret with each of its moves. Many ways of play lead to stages that are alike, and these
//! are stored once, though each has strategies of its own.

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use dicecup_rules::solve::SolveError;

use super::graph::Graph;

/// Stages in a row within one hand.
const LONGEST_HAND: usize = 2000;
/// A hand takes at least so many passes, and so many numbers for each slot.
const LEAST_PASSES: f64 = 200.0;
const NUMBERS_PER_SLOT: f64 = 5.0;
/// The work of sorting one state's edge into a stage.
const BRANCH_STEPS: f64 = 300.0;

/// A state, with each seat's secret.
#[derive(Debug, Clone, Copy)]
struct Possibility {
    state: u32,
    secrets: [u32; 2],
    chance: f64,
}

/// The same with its chance as rounded bits.
type PossibilityKey = (u32, [u32; 2], u64);

/// A possibility after one of its edges.
struct Branch {
    /// Its secrets are numbered among all of the stage's branches.
    possibility: Possibility,
    slots: [u32; 2],
    /// The possibility and the edge that it comes from.
    origin: (u32, u32),
}

/// Play from some slots that ends the game, or the hand.
#[derive(Serialize, Deserialize)]
pub struct Leaf {
    pub slots: [u32; 2],
    pub chance: f64,
    pub state: u32,
}

/// Play that goes on in another stage.
#[derive(Serialize, Deserialize)]
pub struct Link {
    pub stage: u32,
    pub chance: f64,
    /// By seat and by its secret there, the slot that leads to it.
    pub slots: [Vec<u32>; 2],
    /// Where that stage's strategies begin, counted from this one's.
    pub offset: usize,
    /// By possibility there, the possibility and the edge that lead to it.
    #[serde(skip)]
    pub origins: Vec<(u32, u32)>,
}

/// Where a seat finds itself once it has learned something.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Next {
    /// At the start of the hand that begins with this state.
    Hand(u32),
    /// Past this link, with this secret.
    Link(u32, u32),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Stage {
    /// Who must move, unless dice are due.
    pub mover: Option<usize>,
    /// By seat, how many secrets it may have.
    pub secrets: [usize; 2],
    /// By secret of the mover, its first slot, and then the end of the last.
    pub first_slots: Vec<u32>,
    pub leaves: Vec<Leaf>,
    pub links: Vec<Link>,
    /// By seat, from its secret and what it learns next.
    pub next: [FxHashMap<(u32, u64), Next>; 2],
    /// The movers' slots in it and in all that follow in the hand, and the work of one pass over those.
    pub size: usize,
    pub steps: f64,
    /// By secret of the mover, a possibility in which it has that.
    #[serde(skip)]
    pub examples: Vec<u32>,
}

impl Stage {
    /// Those of one of the mover's secrets.
    #[inline]
    pub fn slots_of(&self, secret: usize) -> Range<usize> {
        self.first_slots[secret] as usize..self.first_slots[secret + 1] as usize
    }

    /// How many a seat has.
    #[inline]
    pub fn slot_count(&self, seat: usize) -> usize {
        if self.mover == Some(seat) {
            self.first_slots.last().map_or(0, |&end| end as usize)
        } else {
            self.secrets[seat]
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Stages {
    pub all: Vec<Stage>,
    /// By the state that a hand begins with, its stage.
    pub roots: IndexMap<u32, u32, FxBuildHasher>,
}

struct Builder<'a, 'g> {
    graph: &'a mut Graph<'g>,
    stages: Vec<Stage>,
    /// By its possibilities, a stage's number, which it has only once it is whole.
    known: FxHashMap<Vec<PossibilityKey>, Option<u32>>,
    roots: IndexSet<u32, FxBuildHasher>,
}

impl Stages {
    /// Those of a whole game.
    pub fn of(graph: &mut Graph) -> Result<Self, SolveError> {
        let roots = graph.end(0).is_none().then_some(0).into_iter().collect();
        let (mut builder, mut roots) =
            (Builder { graph, stages: Vec::new(), known: FxHashMap::default(), roots }, IndexMap::default());
        while let Some(&state) = builder.roots.get_index(roots.len()) {
            let stage = builder.stage(&[Possibility { state, secrets: [0; 2], chance: 1.0 }], 0)?;
            let Stage { size, steps, .. } = builder.stages[stage as usize];
            builder.graph.budget.spend(steps, (size * size_of::<f64>()) as f64)?;
            roots.insert(state, stage);
        }
        Ok(Self { all: builder.stages, roots })
    }
}

/// Sorts branches into groups that no secret of either seat links.
fn groups(branches: Vec<Branch>, secrets: [usize; 2]) -> impl Iterator<Item = Vec<Branch>> {
    fn find(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let mut parents: Vec<usize> = (0..secrets[0] + secrets[1]).collect();
    for Branch { possibility: Possibility { secrets: [first, second], .. }, .. } in &branches {
        let one = find(&mut parents, *first as usize);
        let other = find(&mut parents, secrets[0] + *second as usize);
        parents[other] = one;
    }
    let mut groups = IndexMap::<usize, Vec<Branch>, FxBuildHasher>::default();
    for branch in branches {
        groups.entry(find(&mut parents, branch.possibility.secrets[0] as usize)).or_default().push(branch);
    }
    groups.into_values()
}

impl Builder<'_, '_> {
    fn stage(&mut self, possibilities: &[Possibility], depth: usize) -> Result<u32, SolveError> {
        // Rounding must not tell equal chances apart.
        let key: Vec<_> =
            possibilities.iter().map(|it| (it.state, it.secrets, (it.chance.to_bits() + (1 << 11)) >> 12)).collect();
        match self.known.get(&key) {
            Some(&Some(stage)) => return Ok(stage),
            None if depth < LONGEST_HAND => self.known.insert(key.clone(), None),
            _ => return Err(SolveError::EndlessHand),
        };
        let stage = self.build(possibilities, depth)?;
        self.graph
            .budget
            .allow(LEAST_PASSES * stage.steps, NUMBERS_PER_SLOT * (stage.size * size_of::<f64>()) as f64)?;
        self.stages.push(stage);
        self.known.insert(key, Some(self.stages.len() as u32 - 1));
        Ok(self.stages.len() as u32 - 1)
    }

    fn build(&mut self, possibilities: &[Possibility], depth: usize) -> Result<Stage, SolveError> {
        let secrets = [0, 1].map(|seat| {
            possibilities.iter().map(|possibility| possibility.secrets[seat] as usize + 1).max().unwrap_or(0)
        });
        let mut stage = Stage {
            mover: self.graph.mover(possibilities[0].state),
            secrets,
            first_slots: vec![0],
            ..Stage::default()
        };
        for (possibility, at) in possibilities.iter().zip(0..) {
            // Secrets are numbered as they first appear.
            if stage.mover.is_some_and(|seat| possibility.secrets[seat] as usize == stage.examples.len()) {
                stage.size += self.graph.edges(possibility.state)?.len();
                stage.first_slots.push(stage.size as u32);
                stage.examples.push(at);
            }
        }
        let mut leaves = IndexMap::<([u32; 2], u32), f64, FxBuildHasher>::default();
        let (mut branches, mut learned) =
            (Vec::new(), [IndexSet::<(u32, u64), FxBuildHasher>::default(), IndexSet::default()]);
        for (possibility, at) in possibilities.iter().zip(0..) {
            let edges = self.graph.edges(possibility.state)?;
            self.graph.budget.spend(BRANCH_STEPS * edges.len() as f64, 60.0 * edges.len() as f64)?;
            for (edge, place) in edges.iter().zip(0..) {
                let slot = |seat: usize| match possibility.secrets[seat] {
                    secret if stage.mover == Some(seat) => stage.first_slots[secret as usize] + place,
                    secret => secret,
                };
                let (slots, chance) = ([0, 1].map(slot), possibility.chance * edge.chance);
                if self.graph.end(edge.to).is_some() {
                    *leaves.entry((slots, edge.to)).or_default() += chance;
                } else {
                    let secrets = [0, 1].map(|seat| {
                        learned[seat].insert_full((possibility.secrets[seat], edge.learned[seat])).0 as u32
                    });
                    branches.push(Branch {
                        possibility: Possibility { state: edge.to, secrets, chance },
                        slots,
                        origin: (at, place),
                    });
                }
            }
        }
        for group in groups(branches, [learned[0].len(), learned[1].len()]) {
            let root = group[0].possibility.state;
            if group.iter().all(|branch| branch.possibility.state == root) {
                self.roots.insert(root);
                for Branch { possibility, slots, .. } in group {
                    *leaves.entry((slots, root)).or_default() += possibility.chance;
                    (0..2).for_each(|seat| {
                        _ = stage.next[seat]
                            .insert(learned[seat][possibility.secrets[seat] as usize], Next::Hand(root));
                    });
                }
            } else {
                self.add_link(&mut stage, group, &learned, depth)?;
            }
        }
        stage.leaves = leaves.into_iter().map(|((slots, state), chance)| Leaf { slots, chance, state }).collect();
        stage.steps +=
            20.0 + 1.5 * stage.leaves.len() as f64 + 2.0 * (stage.slot_count(0) + stage.slot_count(1)) as f64;
        Ok(stage)
    }

    fn add_link(
        &mut self,
        stage: &mut Stage,
        mut group: Vec<Branch>,
        learned: &[IndexSet<(u32, u64), FxBuildHasher>; 2],
        depth: usize,
    ) -> Result<(), SolveError> {
        group.sort_by_key(|branch| branch.possibility.state);
        let chance: f64 = group.iter().map(|branch| branch.possibility.chance).sum();
        let mut link = Link { stage: 0, chance, slots: Default::default(), offset: stage.size, origins: Vec::new() };
        let mut possibilities = IndexMap::<(u32, [u32; 2]), f64, FxBuildHasher>::default();
        for Branch { possibility, slots, origin } in group {
            let secrets = [0, 1].map(|seat| {
                let new = Next::Link(stage.links.len() as u32, link.slots[seat].len() as u32);
                let (Next::Link(_, secret) | Next::Hand(secret)) =
                    *stage.next[seat].entry(learned[seat][possibility.secrets[seat] as usize]).or_insert(new);
                if secret as usize == link.slots[seat].len() {
                    link.slots[seat].push(slots[seat]);
                }
                secret
            });
            *possibilities.entry((possibility.state, secrets)).or_default() += possibility.chance / chance;
            link.origins.extend((possibilities.len() > link.origins.len()).then_some(origin));
        }
        let possibilities: Vec<Possibility> = possibilities
            .into_iter()
            .map(|((state, secrets), chance)| Possibility { state, secrets, chance })
            .collect();
        link.stage = self.stage(&possibilities, depth + 1)?;
        let later = &self.stages[link.stage as usize];
        stage.size = stage.size.saturating_add(later.size);
        stage.steps += later.steps + (link.slots[0].len() + link.slots[1].len()) as f64;
        stage.links.push(link);
        Ok(())
    }
}
