//! The dialogue of the Game of Tiles.

mod explain;
mod menu;
mod narrator;
mod wording;

use dicecup_rules::dialogue::wording::dice;
use dicecup_rules::dialogue::{Lobby, Message, Narrated};
use dicecup_rules::game::{Game, Rewording};
use dicecup_rules::text::joined;

use crate::games::tiles::rules::{Move, State, Tiles};

impl Narrated for Tiles {
    type Narrator = narrator::TilesNarrator;

    const MESSAGES: &'static [&'static [Message]] = &[wording::MESSAGES];

    fn rewording(&self) -> &Rewording {
        &self.settings().rewording
    }

    fn lobby(&self, _seed_is_given: bool) -> Box<dyn Lobby> {
        Box::new(menu::Menu::new(self.rewording()))
    }

    fn explain(&self) -> String {
        explain::rules(self)
    }

    fn spell(&self, state: &State, chosen: Move) -> String {
        match chosen {
            Move::Roll(_) if self.move_count(state) == 1 => wording::word_roll().text(self.rewording()),
            Move::Roll(count) => count.to_string(),
            Move::Cover(tiles) => joined(tiles.iter(), " "),
        }
    }

    fn position_in_words(&self, state: &State) -> String {
        let open = joined(state.open().iter(), " ");
        match self.rolls().faces(state.roll()) {
            [] => format!("open {open}"),
            dice => format!("{} on {open}", joined(dice, "+")),
        }
    }

    fn move_in_words(&self, _state: &State, chosen: Move) -> String {
        match chosen {
            Move::Roll(count) => format!("roll {}", dice(count.into())),
            Move::Cover(tiles) => format!("cover {}", joined(tiles.iter(), " ")),
        }
    }
}
