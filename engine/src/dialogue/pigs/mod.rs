//! The dialogue of Pass the Pigs: a C program's without holding, and a table of people with it.

mod narrator;
mod scanf;
mod set_up;
mod wording;

use super::names_lobby::NamesLobby;
use super::{Lobby, Spoken};
use crate::rules::Game;
use crate::rules::pigs::{Move, Pigs, State};

impl Spoken for Pigs {
    type Narrator = narrator::PigsNarrator;

    fn lobby(&self, seed_is_given: bool) -> Box<dyn Lobby> {
        if self.settings().hold {
            Box::new(NamesLobby { seats: self.seats() })
        } else {
            Box::new(set_up::SetUp::new(self.settings(), seed_is_given))
        }
    }

    fn asks_for_seed(&self) -> bool {
        !self.settings().hold
    }

    fn explain(&self) -> String {
        wording::rules(self)
    }

    fn spell(&self, _state: &State, chosen: Move) -> String {
        wording::move_words(chosen)[0].to_owned()
    }
}
