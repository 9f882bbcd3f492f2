//! What each hand is worth when it must be scored, for eight positions at once.

use std::ops::Range;

use dicecup_rules::game::Multiset;

use super::lanes::{Lanes, Vectors};
use super::layout::{Layout, Row};
use super::rolling::Rolling;
use super::subtotals::amounts;
use crate::games::yahtzee::rules::{CategorySet, Joker, Yahtzee};

/// Positions of one row that stand in neighbouring lanes.
#[derive(Debug, Clone)]
pub struct Run {
    pub row: Row,
    pub columns: Range<usize>,
    pub first_lane: usize,
}

impl Run {
    #[inline]
    fn lanes(&self) -> Range<usize> {
        self.first_lane..self.first_lane + self.columns.len()
    }
}

/// How one category pays. Each of its amounts has a slot in the tables of [`Workings`].
struct CategoryPayouts {
    first_slot: usize,
    amounts: Vec<u16>,
    /// How many of the amounts lead to positions of their own; the rest go where the last one does.
    sequels: usize,
    /// The cell of each hand that the floor does not cover, with the slot of its amount.
    paid: Vec<(u32, u32)>,
}

impl CategoryPayouts {
    /// The slot that holds what comes after writing these points.
    fn sequel(&self, points: u16) -> usize {
        self.first_slot + self.amounts[..self.sequels].partition_point(|&amount| amount <= points) - 1
    }
}

/// The working tables of [`Scoring`].
#[derive(Default)]
pub struct Workings {
    /// By slot, the points to come after its amount is written, with any upper bonus.
    sequels: Vec<Lanes>,
    /// By slot, the same with the amount.
    totals: Vec<Lanes>,
    /// The open categories that `choices` is for.
    choices_for: Option<CategorySet>,
    /// For each Yahtzee, the sequel and the points of each category that it may go in.
    choices: Vec<Vec<(usize, f64)>>,
}

pub struct Scoring {
    payouts_by_category: Vec<CategoryPayouts>,
    slots: usize,
    /// As in [`Layout`].
    point: f64,
    hands: Range<usize>,
    /// The hands, with their cells, that score differently once the Yahtzee category is filled.
    yahtzees: Vec<(Multiset, usize)>,
}

impl Scoring {
    pub fn new(game: &Yahtzee, layout: &Layout, rolling: &Rolling) -> Self {
        let settings = game.settings();
        let hands = || game.handfuls().of_length(settings.dice as usize);
        let mut slots = 0;
        let payouts = |category: usize| {
            let amounts = amounts(game, category);
            let first_slot = slots;
            slots += amounts.len();
            let paid = hands().filter_map(|hand| {
                let place = amounts.binary_search(&game.points(game.all_categories(), hand, category)).ok()?;
                (place > 0 || layout.point < 0.0).then(|| (rolling.cell(hand) as u32, (first_slot + place) as u32))
            });
            let mut paid: Vec<_> = paid.collect();
            paid.sort_unstable();
            let sequels = if layout.upper.has(category) && layout.subtotals.threshold > 0 {
                amounts.len()
            } else {
                amounts.len().min(1 + usize::from(layout.unlocking.has(category)))
            };
            CategoryPayouts { first_slot, amounts, sequels, paid }
        };
        let payouts_by_category = game.all_categories().iter().map(payouts).collect();
        let special = settings.joker != Joker::None || settings.yahtzee_bonus > 0;
        let yahtzees = hands().filter(|&hand| special && game.is_yahtzee(hand)).map(|hand| (hand, rolling.cell(hand)));
        Self {
            payouts_by_category,
            slots,
            point: layout.point,
            hands: rolling.hands.clone(),
            yahtzees: yahtzees.collect(),
        }
    }

    /// Copies into the lanes what each way of filling a category leads to, and returns the
    /// categories that are open in any of them.
    #[inline(always)]
    pub fn look_ahead(
        &self,
        game: &Yahtzee,
        layout: &Layout,
        known: &[f64],
        runs: &[Run],
        workings: &mut Workings,
    ) -> CategorySet {
        workings.sequels.resize(self.slots, Lanes::NEVER);
        workings.totals.resize(self.slots, Lanes::NEVER);
        // Under a forced order, all the runs of a layer have the same categories open.
        let in_any = game.in_turn(CategorySet(runs.iter().fold(0, |bits, run| bits | run.row.open.0)));
        for category in in_any.iter() {
            let payouts = &self.payouts_by_category[category];
            let sequels = &mut workings.sequels[payouts.first_slot..][..payouts.sequels];
            sequels.fill(Lanes::NEVER);
            for run in runs.iter().filter(|run| run.row.open.has(category)) {
                if layout.upper.has(category) {
                    let next = layout.row_after(run.row, category, 0);
                    let (values, places) = (&known[layout.start(next)..], &layout.subtotals.of(next.open).places[..]);
                    let subtotals = &layout.subtotals.of(run.row.open).subtotals[run.columns.clone()];
                    for (lane, &subtotal) in run.lanes().zip(subtotals) {
                        for (sequel, &points) in sequels.iter_mut().zip(&payouts.amounts) {
                            let (subtotal, bonus) = layout.raise(subtotal, points);
                            sequel.0[lane] =
                                values[usize::from(places[usize::from(subtotal)])] + self.point * f64::from(bonus);
                        }
                    }
                } else {
                    for (sequel, &points) in sequels.iter_mut().zip(&payouts.amounts) {
                        let values = &known[layout.start(layout.row_after(run.row, category, points))..];
                        sequel.0[run.lanes()].copy_from_slice(&values[run.columns.clone()]);
                    }
                }
            }
        }
        in_any
    }

    /// Gives each hand in `table` the value of its best category, as if there were no jokers.
    #[inline(always)]
    pub fn value_hands(&self, vectors: impl Vectors, open: CategorySet, workings: &mut Workings, table: &mut [Lanes]) {
        // Where points do no harm, the best 0 is a floor for every hand, and a category needs a look
        // only from the hands that score in it.
        let mut floor = Lanes::NEVER;
        for category in open.iter() {
            let payouts = &self.payouts_by_category[category];
            if self.point > 0.0 {
                floor = vectors.max(floor, workings.sequels[payouts.first_slot]);
            }
            for (place, &points) in payouts.amounts.iter().enumerate() {
                let sequel = workings.sequels[payouts.first_slot + place.min(payouts.sequels - 1)];
                workings.totals[payouts.first_slot + place] =
                    vectors.add(sequel, Lanes::all(self.point * f64::from(points)));
            }
        }

        table[self.hands.clone()].fill(floor);
        let totals = &workings.totals[..];
        for category in open.iter() {
            for &(cell, slot) in &self.payouts_by_category[category].paid {
                let cell = &mut table[cell as usize];
                *cell = vectors.max(*cell, totals[slot as usize]);
            }
        }
    }

    /// Values the Yahtzees of a run again where the joker or the Yahtzee bonus may apply.
    #[inline(always)]
    pub fn value_yahtzees(
        &self,
        vectors: impl Vectors,
        game: &Yahtzee,
        run: &Run,
        workings: &mut Workings,
        table: &mut [Lanes],
    ) {
        if game.yahtzee_category().is_none_or(|category| run.row.open.has(category)) {
            return;
        }
        if workings.choices_for.replace(run.row.open) != Some(run.row.open) {
            self.list_choices(game, run.row.open, &mut workings.choices);
        }
        let bonus = if run.row.earns_extra { game.settings().yahtzee_bonus } else { 0 };
        for (&(_, cell), choices) in self.yahtzees.iter().zip(&workings.choices) {
            let mut best = Lanes::NEVER;
            for &(slot, points) in choices {
                best = vectors.max(best, vectors.add(workings.sequels[slot], Lanes::all(points)));
            }
            let best = vectors.add(best, Lanes::all(self.point * f64::from(bonus)));
            table[cell].0[run.lanes()].copy_from_slice(&best.0[run.lanes()]);
        }
    }

    fn list_choices(&self, game: &Yahtzee, open: CategorySet, choices: &mut Vec<Vec<(usize, f64)>>) {
        choices.resize_with(self.yahtzees.len(), Vec::new);
        for (&(hand, _), choices) in self.yahtzees.iter().zip(choices) {
            choices.clear();
            choices.extend(game.allowed(open, hand).iter().map(|category| {
                let points = game.points(open, hand, category);
                (self.payouts_by_category[category].sequel(points), self.point * f64::from(points))
            }));
        }
    }
}
