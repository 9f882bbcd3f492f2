//! The dialogue that every own game gets.

mod narrator;
mod options;
mod wording;

pub use narrator::text_of;

use dicecup_rules::dialogue::{Message, Narrated, names_wording};
use dicecup_rules::game::{Game, Ranking, Rewording};
use dicecup_rules::text::{counted, fitted, joined, player_counts};

use super::rules::OwnGame;
use super::slots::Field;
use super::state::State;
use crate::fields::Described;

/// Columns of a position in a table's cell.
const POSITION_WIDTH: usize = 60;

impl Narrated for OwnGame {
    type Narrator = narrator::OwnNarrator;

    const MESSAGES: &'static [&'static [Message]] = &[wording::MESSAGES, names_wording::MESSAGES];

    fn rewording(&self) -> &Rewording {
        &self.blueprint().rewording
    }

    fn explain(&self) -> String {
        let blueprint = self.blueprint();
        let rounds = blueprint
            .rounds
            .map_or_else(String::new, |rounds| format!(" It ends after {}.", counted(rounds.into(), "round")));
        let lowest = if blueprint.ranking == Ranking::Lowest { " The lowest score wins." } else { "" };
        let teams = match blueprint.teams {
            None => String::new(),
            Some(1) => " All win or lose together.".to_owned(),
            Some(teams) => format!(" The seats take turns to join {teams} teams."),
        };
        let secrets = if blueprint.has_secrets {
            " It has secrets, which only `dicecup board` keeps between people at one screen."
        } else {
            ""
        };
        format!(
            "{}\nThis game is for {}.{teams}{rounds}{lowest}{secrets}",
            blueprint.help,
            player_counts(&blueprint.seats)
        )
        .trim_start()
        .to_owned()
    }

    fn spell(&self, state: &State, chosen: usize) -> String {
        state.question().map(|question| question.options[chosen].value().typed()).unwrap_or_default()
    }

    fn position_in_words(&self, state: &State) -> String {
        let (seat, seats) = (self.seat_to_move(state), self.seat_count(state));
        let others = joined((seat + 1..seats).chain(0..seat).map(|seat| self.score(state, seat)), ", ");
        let scores = format!("{}{}{others}", self.score(state, seat), if seats > 1 { " against " } else { "" });
        let layout = &self.blueprint().layout;
        let of_turn = |(name, field): (&str, Field)| match field {
            // A hand with secrets lasts for several turns, so its fields are the table's.
            Field::Shared(slot)
                if layout.turn_slots().contains(&slot) != self.has_secrets() && !layout.conceals(field) =>
            {
                Some(format!("{name} {}", state.slots[slot].typed()))
            }
            _ => None,
        };
        let roll = Some(self.dice_seen(state, seat))
            .filter(|roll| !roll.items().is_empty())
            .map(|roll| format!("rolled {}", roll.typed()));
        let words = joined([scores].into_iter().chain(roll).chain(layout.fields().filter_map(of_turn)), ", ");
        fitted(
            &dicecup_rules::text::printable(&dicecup_rules::text::shortened(&words, 2 * POSITION_WIDTH)),
            POSITION_WIDTH,
        )
    }
}
