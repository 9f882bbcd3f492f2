//! The dialogue of Yahtzee.

mod examples;
mod input;
mod narrator;
mod scorecard;
mod wording;

use super::names_lobby::NamesLobby;
use super::{Lobby, Spoken};
use crate::rules::yahtzee::{Move, State, Yahtzee};
use crate::rules::{Game, Multiset};
use crate::text::joined;

impl Spoken for Yahtzee {
    type Narrator = narrator::YahtzeeNarrator;

    fn lobby(&self, _seed_is_given: bool) -> Box<dyn Lobby> {
        Box::new(NamesLobby { seats: self.seats() })
    }

    fn explain(&self) -> String {
        wording::rules(self)
    }

    fn spell(&self, state: &State, chosen: Move) -> String {
        match chosen {
            Move::Keep(Multiset::EMPTY) => wording::ALL.to_owned(),
            Move::Keep(kept) if kept == state.hand() => wording::SKIP.to_owned(),
            Move::Keep(kept) => format!("{} {}", wording::KEEP, joined(self.handfuls().faces(kept), " ")),
            Move::Score(category) => self.categories()[category].name.clone(),
        }
    }
}
