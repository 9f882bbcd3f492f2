//! Positions and moves in a few words, to stand in a table.

use crate::rules::pigs::{self, Pigs};
use crate::rules::tiles::{self, Tiles};
use crate::rules::yahtzee::{self, Yahtzee};
use crate::rules::{Game, Multiset};
use crate::text::joined;

/// A game whose decisions can be shown away from its dialogue.
pub trait Described: Game {
    /// What the player to move must decide on.
    fn position_in_words(&self, state: &Self::State) -> String;

    /// A legal move.
    fn move_in_words(&self, state: &Self::State, chosen: Self::Move) -> String;
}

impl Described for Yahtzee {
    fn position_in_words(&self, state: &yahtzee::State) -> String {
        let dice = joined(self.handfuls().faces(state.hand()), " ");
        format!("{dice}, {} left", state.rolls_left())
    }

    fn move_in_words(&self, state: &yahtzee::State, chosen: yahtzee::Move) -> String {
        match chosen {
            yahtzee::Move::Keep(Multiset::EMPTY) => "roll all".to_owned(),
            yahtzee::Move::Keep(kept) if kept == state.hand() => "keep all".to_owned(),
            yahtzee::Move::Keep(kept) => format!("keep {}", joined(self.handfuls().faces(kept), " ")),
            yahtzee::Move::Score(category) => self.categories()[category].name.clone(),
        }
    }
}

impl Described for Tiles {
    fn position_in_words(&self, state: &tiles::State) -> String {
        let open = joined(state.open().iter(), " ");
        match self.rolls().faces(state.roll()) {
            [] => format!("open {open}"),
            dice => format!("{} on {open}", joined(dice, "+")),
        }
    }

    fn move_in_words(&self, _state: &tiles::State, chosen: tiles::Move) -> String {
        match chosen {
            tiles::Move::Roll(1) => "roll 1 die".to_owned(),
            tiles::Move::Roll(dice) => format!("roll {dice} dice"),
            tiles::Move::Cover(tiles) => format!("cover {}", joined(tiles.iter(), " ")),
        }
    }
}

impl Described for Pigs {
    fn position_in_words(&self, state: &pigs::State) -> String {
        let others = (0..self.seat_count(state)).filter(|&seat| seat != state.seat());
        let others = joined(others.map(|seat| self.score(state, seat)), ", ");
        format!("{} + {} against {others}", self.score(state, state.seat()), state.turn_points())
    }

    fn move_in_words(&self, _state: &pigs::State, chosen: pigs::Move) -> String {
        match chosen {
            pigs::Move::Roll => "roll",
            pigs::Move::Hold => "hold",
        }
        .to_owned()
    }
}
