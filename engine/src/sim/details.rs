//! What a family adds to the report, beyond wins and scores.

use crate::rules::Game;
use crate::rules::pigs::Pigs;
use crate::rules::tiles::Tiles;
use crate::rules::yahtzee::Yahtzee;

/// A game whose finished positions may hold more numbers worth averaging.
pub trait Detailed: Game {
    /// The names of the parts of a score.
    fn category_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether there is an upper bonus to earn.
    fn has_bonus(&self) -> bool {
        false
    }

    /// How many sums a bot needs: one for each category, and then [`BONUS_SUMS`].
    fn detail_count(&self) -> usize {
        match self.category_names().len() {
            0 => 0,
            categories => categories + BONUS_SUMS,
        }
    }

    /// Adds one seat of a finished game to its bot's sums.
    fn add_details(&self, _state: &Self::State, _seat: usize, _sums: &mut [u64]) {}
}

/// The games with the upper bonus, and the points from Yahtzee bonuses.
pub const BONUS_SUMS: usize = 2;

impl Detailed for Tiles {}

impl Detailed for Pigs {}

impl Detailed for Yahtzee {
    fn category_names(&self) -> Vec<String> {
        self.categories().iter().map(|category| category.name.clone()).collect()
    }

    fn has_bonus(&self) -> bool {
        self.settings().upper_bonus > 0
    }

    fn add_details(&self, state: &Self::State, seat: usize, sums: &mut [u64]) {
        let card = &state.cards()[seat];
        let (categories, bonuses) = sums.split_at_mut(sums.len() - BONUS_SUMS);
        categories.iter_mut().zip(card.points).for_each(|(sum, points)| *sum += u64::from(points));
        bonuses[0] += u64::from(self.upper_bonus(card.upper) > 0);
        bonuses[1] += u64::from(card.yahtzee_bonus);
    }
}
