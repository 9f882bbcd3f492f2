//! The upper subtotals that must be told apart.
//!
//! One that no play can reach is left out, and those that the same futures would carry to the bonus
//! are one: with only Sixes open, being 1 short is like being 6 short. So are those that have
//! earned the bonus and those that no longer can, which are written as the threshold.

use crate::games::yahtzee::rules::{CategorySet, Yahtzee};

/// The subtotals of one set of open upper categories.
pub struct Columns {
    /// The threshold, and then one of each kind of subtotal from which the bonus is still in play.
    pub subtotals: Vec<u16>,
    /// By subtotal up to the threshold, its place in `subtotals`.
    pub places: Vec<u16>,
}

/// The [`Columns`] of every set of open upper categories.
pub struct Subtotals {
    /// The subtotal at which nothing is left to gain: 0 in a game without a bonus.
    pub threshold: usize,
    /// The upper categories are the lowest bits, so a set of them is its own index.
    pub by_open: Vec<Columns>,
}

impl Subtotals {
    /// With `keeps_all`, those that no play can reach are kept too.
    pub fn new(game: &Yahtzee, keeps_all: bool) -> Self {
        let settings = game.settings();
        let threshold = if settings.upper_bonus == 0 { 0 } else { settings.upper_threshold as usize };
        let upper = game.upper_categories();
        let amounts: Vec<Vec<u16>> = upper.iter().map(|category| amounts(game, category)).collect();

        // By set of categories, the sums below the threshold that they can hold.
        let mut reachable = vec![(0..threshold).map(|subtotal| subtotal == 0).collect::<Vec<bool>>()];
        for filled in 1..=upper.0 as usize {
            let before = &reachable[filled & (filled - 1)];
            let mut after = vec![false; threshold];
            for &points in &amounts[filled.trailing_zeros() as usize] {
                let raised = &mut after[threshold.min(points.into())..];
                raised.iter_mut().zip(before).for_each(|(after, before)| *after |= before);
            }
            reachable.push(after);
        }

        let columns = |open: CategorySet| {
            let most: usize = open.iter().filter_map(|category| amounts[category].last()).map(|&n| n as usize).sum();
            let (past, future) = (&reachable[upper.without(open).0 as usize], &reachable[open.0 as usize]);
            let mut columns = Columns { subtotals: vec![threshold as u16], places: vec![0; threshold + 1] };
            let mut new_kind = true;
            for (subtotal, &reached) in past.iter().enumerate().skip(threshold.saturating_sub(most)) {
                new_kind |= future.get(threshold - subtotal) == Some(&true);
                if (reached || keeps_all) && std::mem::take(&mut new_kind) {
                    columns.subtotals.push(subtotal as u16);
                }
                columns.places[subtotal] = columns.subtotals.len() as u16 - 1;
            }
            columns
        };
        Self { threshold, by_open: (0..=upper.0).map(CategorySet).map(columns).collect() }
    }

    /// The columns of any set of open categories.
    #[inline]
    pub fn of(&self, open: CategorySet) -> &Columns {
        &self.by_open[open.0 as usize & (self.by_open.len() - 1)]
    }
}

/// What a category can hold without a joker, ascending from 0, which a joker can always write.
pub fn amounts(game: &Yahtzee, category: usize) -> Vec<u16> {
    let hands = game.handfuls().of_length(game.settings().dice as usize);
    let mut amounts: Vec<u16> = hands.map(|hand| game.points(game.all_categories(), hand, category)).collect();
    amounts.push(0);
    amounts.sort_unstable();
    amounts.dedup();
    amounts
}
