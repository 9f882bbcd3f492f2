//! What can happen on one board, with rolls that offer the same covers merged.

use std::collections::{BTreeMap, HashMap};

use crate::games::tiles::rules::{TileSet, Tiles};

/// Steps of [`dicecup_rules::solve::Size`] to look up the position after a cover, and to read that value for a roll.
const STEPS_PER_COVER: f64 = 12.0;
const STEPS_PER_READ: f64 = 1.5;

/// What rolling one number of dice offers.
struct Throw {
    /// The chance that nothing can be covered.
    miss: f64,
    /// Each choice of covers, as places in [`Board::covers`], with its chance.
    offers: Vec<(Box<[u16]>, f64)>,
}

pub struct Board {
    /// Every cover that some roll allows.
    pub covers: Vec<TileSet>,
    /// In the order of [`Tiles::dice_counts`].
    throws: Vec<Throw>,
}

impl Board {
    /// Every board of a game, by its open tiles.
    pub fn all(game: &Tiles) -> Vec<Self> {
        let sides = game.settings().sides;
        let chances = game.rolls().chances(&vec![1.0 / f64::from(sides); sides as usize]);
        (0..=game.full_board().index()).map(|open| Self::new(game, TileSet::at(open), &chances)).collect()
    }

    /// `chances` has the chance of each roll, given its number of dice.
    fn new(game: &Tiles, open: TileSet, chances: &[f64]) -> Self {
        let mut covers = Vec::new();
        let mut places = HashMap::new();
        let mut place_of = |&cover: &TileSet| {
            *places.entry(cover).or_insert_with(|| {
                covers.push(cover);
                covers.len() as u16 - 1
            })
        };
        let throw = |&dice: &u8| {
            // An ordered map, so that sums are made in the same order in every run.
            let mut offers: BTreeMap<Box<[u16]>, f64> = BTreeMap::new();
            for roll in game.rolls().of_length(dice.into()) {
                let offer = game.covers(open, roll).iter().map(&mut place_of).collect();
                *offers.entry(offer).or_default() += chances[roll.index()];
            }
            Throw { miss: offers.remove(&[][..]).unwrap_or_default(), offers: offers.into_iter().collect() }
        };
        let throws = game.dice_counts(open).iter().map(throw).collect();
        Self { covers, throws }
    }

    /// The work of valuing one position on this board.
    pub fn steps(&self) -> f64 {
        let reads: usize = self.throws.iter().flat_map(|throw| &throw.offers).map(|(offer, _)| offer.len() + 1).sum();
        (self.covers.len() + 2) as f64 * STEPS_PER_COVER + reads as f64 * STEPS_PER_READ
    }

    /// The value of rolling each allowed number of dice, given the value after each of the covers
    /// and after a roll that covers nothing.
    pub fn throw_values(&self, after_covers: &[f64], after_miss: f64) -> impl Iterator<Item = f64> {
        let best = |offer: &[u16]| offer.iter().map(|&cover| after_covers[usize::from(cover)]).fold(0.0, f64::max);
        self.throws.iter().map(move |throw| {
            throw.offers.iter().fold(throw.miss * after_miss, |mean, (offer, chance)| mean + chance * best(offer))
        })
    }
}
