//! Searches the decisions up to the next roll. Like the features, this is part of what a `.bot` file means.

use std::cmp::Reverse;

use dicecup_rules::game::{Need, PlayError};
use dicecup_rules::solve::Goal;

use super::model::{Model, Outlook, Scratch};
use crate::position::{Position, Step, Telling};

/// The work of each part, in the steps of [`dicecup_rules::solve::Size`].
const MOVE_WORK: u64 = 200;
const DIE_WORK: u64 = 20;
const ESTIMATE_WORK: u64 = 200;
const FEATURE_WORK: u64 = 12;
const OPERATION_WORK: u64 = 2;

/// Where the best line of play from a position ends.
pub struct Leaf {
    pub outlook: Outlook,
    /// A roll is due in it, or the game is over, or the search had no budget left.
    pub position: Box<dyn Position>,
    /// The moves that lead there.
    pub depth: usize,
}

/// One move of a position.
pub struct Branch {
    pub leaf: Leaf,
    /// Whether it was passed over, on the net's first look, for moves that were searched further.
    pub is_pruned: bool,
}

/// One thread's searches with one model.
pub struct Search<'a> {
    pub model: &'a Model,
    pub goal: Goal,
    pub scratch: Scratch,
    /// The work so far.
    pub work: u64,
    /// Where it is wanted: positions that the net had to rank, with what searching them gave.
    pub lessons: Option<Vec<(Box<dyn Position>, Outlook)>>,
}

impl<'a> Search<'a> {
    pub fn new(model: &'a Model, goal: Goal) -> Self {
        Self { model, goal, scratch: Scratch::default(), work: 0, lessons: None }
    }

    /// Takes a step, and counts its work.
    pub fn apply(&mut self, position: &mut dyn Position, step: Step) -> Result<(), PlayError> {
        let before = position.rules().operations(position);
        position.apply(step, Telling::Silent)?;
        let operations = position.rules().operations(position) - before;
        self.work += if matches!(step, Step::Move(_)) { MOVE_WORK } else { DIE_WORK } + operations * OPERATION_WORK;
        Ok(())
    }

    /// Counts the work of so many estimates like the last.
    pub fn count_estimates(&mut self, count: usize) {
        self.work +=
            count as u64 * (ESTIMATE_WORK + FEATURE_WORK * (self.scratch.features.len() + 2 * self.model.seats) as u64);
    }

    /// What a position is worth without any search.
    pub fn look(&mut self, position: Box<dyn Position>) -> Leaf {
        if position.need() == Need::Over {
            return Leaf { outlook: Outlook::of_end(&*position), position, depth: 0 };
        }
        let outlook = self.model.estimate(&*position, &mut self.scratch);
        self.count_estimates(1);
        Leaf { outlook, position, depth: 0 }
    }

    /// The place of the best of a position's branches.
    pub fn best_of(&self, position: &dyn Position, branches: &[Branch]) -> usize {
        let order = self.order_in(position);
        (0..branches.len()).min_by_key(|&at| order(&branches[at])).unwrap_or(0)
    }

    /// The end of the best line from a position that needs a move. About `budget` moves are tried.
    pub fn best(&mut self, position: &dyn Position, budget: usize) -> Result<Leaf, PlayError> {
        let mut branches = self.branches(position, budget)?;
        let leaf = branches.swap_remove(self.best_of(position, &branches)).leaf;
        Ok(Leaf { depth: leaf.depth + 1, ..leaf })
    }

    /// The same for each listed move. Where the decisions that follow are too many, the likeliest are searched.
    pub fn branches(&mut self, position: &dyn Position, budget: usize) -> Result<Vec<Branch>, PlayError> {
        let (count, mut needed) = (position.move_count(), 0);
        let mut branches = Vec::with_capacity(count);
        for index in 0..count {
            let mut next = position.fork();
            self.apply(&mut *next, Step::Move(index))?;
            needed += next.move_count();
            branches.push(Branch {
                leaf: Leaf { outlook: Outlook::default(), position: next, depth: 0 },
                is_pruned: false,
            });
        }
        let left = budget.saturating_sub(count);
        let follow = |Branch { leaf: Leaf { position, .. }, is_pruned }: Branch| {
            let leaf = match position.move_count() {
                count @ 1.. if needed <= left => self.best(&*position, left * count / needed)?,
                _ => self.look(position),
            };
            Ok(Branch { leaf, is_pruned })
        };
        let mut branches = branches.into_iter().map(follow).collect::<Result<Vec<_>, PlayError>>()?;
        if needed > left {
            self.search_likeliest(position, &mut branches, left)?;
        }
        Ok(branches)
    }

    /// Each gets half of what is left.
    fn search_likeliest(
        &mut self,
        position: &dyn Position,
        branches: &mut [Branch],
        mut left: usize,
    ) -> Result<(), PlayError> {
        let (merit, mut has_searched) = (self.merit_in(position), false);
        let mut open: Vec<&mut Branch> = branches.iter_mut().filter(|it| it.leaf.position.move_count() > 0).collect();
        open.sort_by_key(|branch| Reverse(merit(&branch.leaf.outlook)));
        for Branch { leaf, is_pruned } in open {
            let count = leaf.position.move_count();
            if count > left {
                (*is_pruned, left) = (has_searched, 0);
                continue;
            }
            let share = count.max(left / 2);
            let found = self.best(&*leaf.position, share)?;
            let ranked = std::mem::replace(leaf, found).position;
            if let Some(lessons) = &mut self.lessons {
                lessons.push((ranked, leaf.outlook.clone()));
            }
            (left, has_searched) = (left - share, true);
        }
        Ok(())
    }

    /// What an outlook is worth to whoever is asked in a position.
    pub fn merit_in(&self, position: &dyn Position) -> impl Fn(&Outlook) -> i64 + use<'a> {
        let seat = if let Need::Move { seat } = position.need() { seat } else { position.turn() };
        let (model, aim) = (self.model, (self.goal, position.rules().ranking()));
        move |outlook| model.merit(outlook, aim, seat)
    }

    /// What sorts a position's branches, the best first. Of equal ones that is the shortest, so that no detour is taken.
    pub fn order_in(&self, position: &dyn Position) -> impl Fn(&Branch) -> (bool, Reverse<i64>, usize) + use<'a> {
        let merit = self.merit_in(position);
        move |Branch { leaf, is_pruned }| (*is_pruned, Reverse(merit(&leaf.outlook)), leaf.depth)
    }
}
