//! The dialogue of Pass the Pigs: a C program's without holding, and a table of people with it.

mod explain;
mod lobby;
mod narrator;
mod scanf;
mod wording;

use dicecup_rules::dialogue::{Lobby, Message, NamesLobby, Narrated, names_wording};
use dicecup_rules::game::{Game, Rewording};
use dicecup_rules::text::joined;

use super::rules::{Move, Pigs, State};

impl Narrated for Pigs {
    type Narrator = narrator::PigsNarrator;

    const MESSAGES: &'static [&'static [Message]] = &[wording::MESSAGES, names_wording::MESSAGES];

    fn rewording(&self) -> &Rewording {
        &self.settings().rewording
    }

    fn lobby(&self, seed_is_given: bool) -> Box<dyn Lobby> {
        if self.settings().hold {
            Box::new(NamesLobby { seats: self.seats() })
        } else {
            Box::new(lobby::CountAndSeedLobby::new(self.settings(), seed_is_given))
        }
    }

    fn asks_for_seed(&self) -> bool {
        !self.settings().hold
    }

    fn explain(&self) -> String {
        explain::rules(self)
    }

    fn spell(&self, _state: &State, chosen: Move) -> String {
        wording::move_words(chosen)[0].text(self.rewording())
    }

    fn position_in_words(&self, state: &State) -> String {
        let others = (0..self.seat_count(state)).filter(|&seat| seat != state.seat());
        let others = joined(others.map(|seat| self.score(state, seat)), ", ");
        format!("{} + {} against {others}", self.score(state, state.seat()), state.turn_points())
    }

    fn move_in_words(&self, _state: &State, chosen: Move) -> String {
        wording::move_words(chosen)[1].text(self.rewording())
    }
}
