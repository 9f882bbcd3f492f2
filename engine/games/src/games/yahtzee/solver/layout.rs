//! Numbers the positions between turns: by how many categories are open, then by which, then by
//! whether further Yahtzees earn a bonus, then by subtotal.

use std::ops::Range;

use dicecup_rules::game::Game;
use dicecup_rules::solve::{Goal, Size, SolveError};

use super::subtotals::Subtotals;
use crate::games::yahtzee::rules::{Card, CategorySet, Order, Yahtzee};

/// The part of a position that decides how hands score. Its positions stand side by side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Row {
    pub open: CategorySet,
    /// Whether a further Yahtzee earns a bonus.
    pub earns_extra: bool,
}

/// All of a scorecard that matters to the points still to come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CardState {
    pub row: Row,
    /// The upper subtotal, capped at the threshold.
    pub subtotal: u16,
}

pub struct Layout {
    pub subtotals: Subtotals,
    pub upper: CategorySet,
    pub upper_bonus: u32,
    /// What a point is worth: -1 where the lowest total wins, so that the best value is always the highest.
    pub point: f64,
    /// The Yahtzee category in a game with a Yahtzee bonus, and otherwise empty.
    pub unlocking: CategorySet,
    /// Every set of open categories, in the order of their positions.
    order: Vec<CategorySet>,
    /// By set, its first position.
    starts: Vec<usize>,
    /// By number of open categories.
    layers: Vec<Range<usize>>,
}

fn unlocking(game: &Yahtzee) -> CategorySet {
    game.yahtzee_category().filter(|_| game.settings().yahtzee_bonus > 0).into_iter().collect()
}

/// The categories that are open when the forced order has so many left.
fn last_categories(game: &Yahtzee, count: usize) -> CategorySet {
    game.all_categories().without(CategorySet(game.all_categories().0 >> count))
}

fn rows(unlocking: CategorySet, open: CategorySet) -> impl Iterator<Item = Row> {
    let may_earn = !unlocking.without(open).is_empty();
    (0..=u8::from(may_earn)).map(move |earns| Row { open, earns_extra: earns == 1 })
}

impl Layout {
    /// How many positions a game has, without listing them.
    pub fn count(game: &Yahtzee, subtotals: &Subtotals) -> u64 {
        if game.settings().order == Order::Forced {
            let positions = |open| rows(unlocking(game), open).count() * subtotals.of(open).subtotals.len();
            return (0..=game.categories().len()).map(|count| positions(last_categories(game, count)) as u64).sum();
        }
        let upper: u64 = subtotals.by_open.iter().map(|columns| columns.subtotals.len() as u64).sum();
        let lower = 1 << game.all_categories().without(game.upper_categories()).len();
        upper * if unlocking(game).is_empty() { lower } else { lower / 2 * 3 }
    }

    /// The memory of a game's layout.
    pub fn bytes(game: &Yahtzee) -> u64 {
        ((size_of::<CategorySet>() + size_of::<usize>()) as u64) << game.categories().len()
    }

    pub fn new(game: &Yahtzee, subtotals: Subtotals, size: Size) -> Result<Self, SolveError> {
        let sets = 1 << game.categories().len();
        let is_forced = game.settings().order == Order::Forced;
        let mut layout = Self {
            subtotals,
            upper: game.upper_categories(),
            upper_bonus: game.settings().upper_bonus,
            point: Goal::Score.merit(game.ranking(), 1.0),
            unlocking: unlocking(game),
            order: size.table(if is_forced { game.categories().len() + 1 } else { sets }, CategorySet::default())?,
            starts: size.table(sets, 0)?,
            layers: Vec::new(),
        };
        let (mut placed, mut end) = (0, 0);
        for count in 0..=game.categories().len() {
            let start = end;
            let last = last_categories(game, count).0;
            let first = if is_forced { last } else { 0 };
            for open in (first..=last).map(CategorySet).filter(|open| open.len() == count) {
                layout.order[placed] = open;
                layout.starts[open.0 as usize] = end;
                placed += 1;
                end += rows(layout.unlocking, open).count() * layout.subtotals.of(open).subtotals.len();
            }
            layout.layers.push(start..end);
        }
        Ok(layout)
    }

    /// The positions with no open category, with one, and so on.
    pub fn layers(&self) -> impl Iterator<Item = Range<usize>> {
        self.layers.iter().cloned()
    }

    /// The rows in order from the one that holds a position, each with the columns not before it.
    pub fn rows_from(&self, index: usize) -> impl Iterator<Item = (Row, Range<usize>)> {
        let first = self.order.partition_point(|open| self.starts[open.0 as usize] <= index) - 1;
        let rows = self.order[first..].iter().flat_map(|&open| rows(self.unlocking, open));
        rows.map(move |row| (row, index.saturating_sub(self.start(row))..self.subtotals.of(row.open).subtotals.len()))
            .filter(|(_, columns)| !columns.is_empty())
    }

    /// The index of a row's first position.
    #[inline]
    pub fn start(&self, row: Row) -> usize {
        let width = self.subtotals.of(row.open).subtotals.len();
        self.starts[row.open.0 as usize] + usize::from(row.earns_extra) * width
    }

    /// A position's place in its row.
    #[inline]
    pub fn column(&self, position: CardState) -> usize {
        self.subtotals.of(position.row.open).places[usize::from(position.subtotal)].into()
    }

    #[inline]
    pub fn index(&self, position: CardState) -> usize {
        self.start(position.row) + self.column(position)
    }

    #[inline]
    pub fn position(&self, game: &Yahtzee, card: &Card) -> CardState {
        let earns_extra = !self.unlocking.is_empty() && game.has_scored_yahtzee(card);
        let subtotal = self.subtotals.threshold.min(card.upper as usize) as u16;
        CardState { row: Row { open: card.open, earns_extra }, subtotal }
    }

    /// The row that writing points in a category leads to.
    #[inline]
    pub fn row_after(&self, row: Row, category: usize, points: u16) -> Row {
        let earns_extra = row.earns_extra || (points > 0 && self.unlocking.has(category));
        Row { open: row.open.without(CategorySet::only(category)), earns_extra }
    }

    /// A subtotal with more points, and the bonus that they earn.
    #[inline]
    pub fn raise(&self, subtotal: u16, points: u16) -> (u16, u32) {
        let threshold = self.subtotals.threshold as u16;
        let raised = threshold.min(subtotal + points);
        (raised, u32::from(subtotal < threshold && raised == threshold) * self.upper_bonus)
    }

    /// The position that writing points in a category leads to, and the upper bonus on the way.
    #[inline]
    pub fn after(&self, position: CardState, category: usize, points: u16) -> (CardState, u32) {
        let (subtotal, bonus) = self.raise(position.subtotal, if self.upper.has(category) { points } else { 0 });
        (CardState { row: self.row_after(position.row, category, points), subtotal }, bonus)
    }
}
