//! The dialogue of the Game of Tiles.

mod menu;
mod narrator;
mod wording;

use super::{Lobby, Spoken};
use crate::rules::Game;
use crate::rules::tiles::{Move, State, Tiles};
use crate::text::joined;

impl Spoken for Tiles {
    type Narrator = narrator::TilesNarrator;

    fn lobby(&self, _seed_is_given: bool) -> Box<dyn Lobby> {
        Box::new(menu::Menu::default())
    }

    fn explain(&self) -> String {
        wording::rules(self)
    }

    fn spell(&self, state: &State, chosen: Move) -> String {
        match chosen {
            Move::Roll(_) if self.move_count(state) == 1 => wording::ROLL.to_owned(),
            Move::Roll(count) => count.to_string(),
            Move::Cover(tiles) => joined(tiles.iter(), " "),
        }
    }
}
