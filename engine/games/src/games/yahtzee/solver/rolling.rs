//! Works back through a roll, in one table with a cell for every handful of dice.
//!
//! A keep is worth the mean of the handfuls with one more die, and the best keep within a handful is
//! itself or the best within one with a die fewer. So each roll costs two passes over the pairs of
//! handfuls that differ by one die, however many ways a keep can turn out.

use std::ops::Range;

use dicecup_rules::game::Multiset;

use super::lanes::{Lanes, Vectors, with_width};
use crate::games::yahtzee::rules::Yahtzee;

/// Neighbouring cells that each draw on the same number of other cells.
struct Batch {
    cells: Range<usize>,
    width: usize,
    sources: Vec<u16>,
}

pub struct Rolling {
    /// By handful. Cells are ordered by length and then by distinct faces, which makes few batches.
    cells: Vec<u16>,
    /// The cells of full hands, which come last.
    pub hands: Range<usize>,
    /// By hand, the chance that all the dice roll it.
    chances: Vec<f64>,
    /// From the longest keeps down, with the cells that have one more die.
    means: Vec<Batch>,
    /// From single dice up, with the cells that have one die fewer.
    maxima: Vec<Batch>,
}

impl Rolling {
    pub fn new(game: &Yahtzee) -> Self {
        let (handfuls, dice, sides) = (game.handfuls(), game.settings().dice as usize, game.settings().sides as u8);
        let longer = |keep: Multiset| (1..=sides).map(move |face| handfuls.with_die(keep, face));
        let hands = handfuls.range(dice);
        let mut shorter = vec![Vec::new(); hands.end];
        for keep in (0..hands.start).map(Multiset::at) {
            longer(keep).for_each(|handful| shorter[handful.index()].push(keep));
        }

        let shape = |handful: &Multiset| (handfuls.faces(*handful).len(), shorter[handful.index()].len());
        let mut order: Vec<Multiset> = (0..hands.end).map(Multiset::at).collect();
        order.sort_by_key(shape);
        let mut cells = vec![0; hands.end];
        order.iter().zip(0..).for_each(|(handful, cell)| cells[handful.index()] = cell);

        let batch = |members: &[Multiset], sources: Vec<Multiset>| {
            let first = usize::from(cells[members[0].index()]);
            let sources: Vec<u16> = sources.iter().map(|source| cells[source.index()]).collect();
            Batch { cells: first..first + members.len(), width: sources.len() / members.len(), sources }
        };
        let keeps = (0..dice).rev().map(|length| &order[handfuls.range(length)]);
        let means = keeps.map(|keeps| batch(keeps, keeps.iter().copied().flat_map(longer).collect())).collect();
        let alike = order[1..].chunk_by(|a, b| shape(a) == shape(b));
        let maxima = alike.map(|alike| batch(alike, alike.iter().flat_map(|h| shorter[h.index()].clone()).collect()));
        let maxima = maxima.collect();

        let chances = handfuls.chances(&vec![1.0 / f64::from(sides); sides.into()]);
        let chances = order[hands.clone()].iter().map(|hand| chances[hand.index()]).collect();
        Self { cells, hands, chances, means, maxima }
    }

    #[inline]
    pub fn cell(&self, handful: Multiset) -> usize {
        self.cells[handful.index()].into()
    }

    /// Gives each keep the mean value of the hands that rolling the other dice makes.
    #[inline(always)]
    pub fn value_keeps(&self, vectors: impl Vectors, table: &mut [Lanes]) {
        for batch in &self.means {
            with_width!(batch.width, width => batch.store_means(vectors, table, width));
        }
    }

    /// Raises each hand to the value of its best keep. The keeps' own values are lost.
    #[inline(always)]
    pub fn choose_keeps(&self, vectors: impl Vectors, table: &mut [Lanes]) {
        for batch in &self.maxima {
            with_width!(batch.width, width => batch.store_maxima(vectors, table, width));
        }
    }

    /// The mean value of the hand that a turn opens with, when the table has the keeps that follow.
    #[inline(always)]
    pub fn open_and_keep(&self, vectors: impl Vectors, table: &mut [Lanes]) -> Lanes {
        let mut mean = Lanes::all(0.0);
        for batch in &self.maxima {
            if batch.cells.start < self.hands.start {
                with_width!(batch.width, width => batch.store_maxima(vectors, table, width));
            } else {
                let chances = &self.chances[batch.cells.start - self.hands.start..];
                let part = with_width!(batch.width, width => batch.weigh_maxima(vectors, table, chances, width));
                mean = vectors.add(mean, part);
            }
        }
        mean
    }

    /// The mean value of the hand in a turn of one roll.
    #[inline(always)]
    pub fn open_and_score(&self, vectors: impl Vectors, table: &[Lanes]) -> Lanes {
        let mut mean = Lanes::all(0.0);
        for (&hand, &chance) in table[self.hands.clone()].iter().zip(&self.chances) {
            mean = vectors.add(mean, vectors.mul(hand, Lanes::all(chance)));
        }
        mean
    }
}

impl Batch {
    #[inline(always)]
    fn store_means(&self, vectors: impl Vectors, table: &mut [Lanes], width: usize) {
        let share = Lanes::all(1.0 / width as f64);
        for (cell, sources) in self.cells.clone().zip(self.sources.chunks_exact(width)) {
            let mut sum = table[usize::from(sources[0])];
            for &source in &sources[1..] {
                sum = vectors.add(sum, table[usize::from(source)]);
            }
            table[cell] = vectors.mul(sum, share);
        }
    }

    #[inline(always)]
    fn store_maxima(&self, vectors: impl Vectors, table: &mut [Lanes], width: usize) {
        for (cell, sources) in self.cells.clone().zip(self.sources.chunks_exact(width)) {
            table[cell] = maximum(vectors, table, cell, sources);
        }
    }

    #[inline(always)]
    fn weigh_maxima(&self, vectors: impl Vectors, table: &[Lanes], chances: &[f64], width: usize) -> Lanes {
        let mut sum = Lanes::all(0.0);
        for ((cell, sources), &chance) in self.cells.clone().zip(self.sources.chunks_exact(width)).zip(chances) {
            sum = vectors.add(sum, vectors.mul(maximum(vectors, table, cell, sources), Lanes::all(chance)));
        }
        sum
    }
}

#[inline(always)]
fn maximum(vectors: impl Vectors, table: &[Lanes], cell: usize, sources: &[u16]) -> Lanes {
    let mut best = table[cell];
    for &source in sources {
        best = vectors.max(best, table[usize::from(source)]);
    }
    best
}
