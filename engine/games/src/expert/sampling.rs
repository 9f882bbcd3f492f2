//! Play where there are secrets. Looking ahead would peek, so the net values each move from the seat's view and the move
//! itself, and one is drawn. This too is part of what a `.bot` file means.

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Datum, Need};
use dicecup_rules::solve::Goal;

use super::model::{Model, Outlook, POINT, Scratch};
use super::net::{CERTAIN, ONE, chance};
use crate::position::{Move, Position};

/// How often a move's odds halve while its chance to win falls from all to nothing.
pub const SHARPNESS: i64 = 400;
/// For so many of a move's first items, the net is told how often each array has them.
const COUNTED_ITEMS: usize = 2;
/// The weight of the best move.
const HEAVIEST: i64 = 1 << 16;

/// The moves of one position.
pub struct Choices<'a> {
    model: &'a Model,
    position: &'a dyn Position,
    pub seat: usize,
    moves: Vec<Move>,
    /// How many inputs and features the position has without a move.
    shared: (usize, usize),
}

impl<'a> Choices<'a> {
    pub fn new(model: &'a Model, position: &'a dyn Position, scratch: &mut Scratch) -> Self {
        let seat = if let Need::Move { seat } = position.need() { seat } else { position.turn() };
        model.read(position, seat, scratch);
        Self { model, position, seat, moves: position.moves(), shared: (scratch.inputs.len(), scratch.features.len()) }
    }

    /// Leaves the position with one of its moves in the scratch.
    pub fn read(&self, index: usize, Scratch { inputs, features }: &mut Scratch) {
        let (Move { action, points }, first) = (&self.moves[index], self.shared.0);
        let value = action.argument.clone().unwrap_or(Datum::Flag(false));
        inputs.truncate(first);
        features.truncate(self.shared.1);
        for place in 0..COUNTED_ITEMS {
            for at in 0..first {
                let count = match (&inputs[at], value.items().get(place)) {
                    (Datum::List(items), Some(item)) => items.iter().filter(|other| *other == item).count(),
                    _ => 0,
                };
                inputs.push(Datum::Number(count as i64));
            }
        }
        inputs.extend([Datum::Number(index as i64), Datum::Number(*points), value]);
        self.model.encoder.encode_more(first, &inputs[first..], features);
    }

    /// What each move leads to.
    pub fn outlooks(&self, scratch: &mut Scratch) -> Vec<Outlook> {
        let outlook = |index: usize| {
            self.read(index, scratch);
            self.model.outlook(self.position, self.seat, &scratch.features)
        };
        (0..self.moves.len()).map(outlook).collect()
    }

    /// How likely each is to be made, beside the others.
    pub fn weights(&self, outlooks: &[Outlook], goal: Goal, sharpness: i64) -> Vec<u32> {
        let aim = (goal, self.position.rules().ranking());
        let merits: Vec<i64> = outlooks.iter().map(|outlook| self.model.merit(outlook, aim, self.seat)).collect();
        let best = merits.iter().copied().max().unwrap_or(0);
        let weight = |merit: &i64| {
            // A score's whole range is about four units.
            let behind = match goal {
                Goal::Win => best - merit,
                Goal::Score => ((best - merit) / self.model.score_unit).min(4 * POINT) * (CERTAIN / POINT / 4),
            };
            let lesser = chance(-behind.min(CERTAIN) / (CERTAIN / ONE) * sharpness);
            (HEAVIEST * lesser / (CERTAIN - lesser)) as u32
        };
        merits.iter().map(weight).collect()
    }
}

/// A place, drawn by these weights.
pub fn draw(weights: impl Iterator<Item = u32> + Clone, generator: &mut ChaCha) -> usize {
    let mut left = i64::from(generator.roll(weights.clone().sum()));
    let passes = |weight: u32| {
        left -= i64::from(weight);
        left <= 0
    };
    weights.into_iter().position(passes).unwrap_or(0)
}
