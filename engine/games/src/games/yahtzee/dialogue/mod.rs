//! The dialogue of Yahtzee.

mod examples;
mod explain;
mod input;
mod narrator;
mod scorecard;
mod wording;

use dicecup_rules::dialogue::{Message, Narrated, names_wording};
use dicecup_rules::game::{Multiset, Rewording};
use dicecup_rules::text::joined;

use crate::games::yahtzee::rules::{Move, State, Yahtzee};

impl Narrated for Yahtzee {
    type Narrator = narrator::YahtzeeNarrator;

    const MESSAGES: &'static [&'static [Message]] = &[wording::MESSAGES, names_wording::MESSAGES];

    fn rewording(&self) -> &Rewording {
        &self.settings().rewording
    }

    fn check_word(word: &str) -> Result<(), &'static str> {
        let is_plain = word.starts_with(|c: char| !c.is_ascii_digit() && c != ',');
        if is_plain { Ok(()) } else { Err("numbers are positions, and an empty line already stops the rolling") }
    }

    fn explain(&self) -> String {
        explain::rules(self)
    }

    fn spell(&self, state: &State, chosen: Move) -> String {
        match chosen {
            Move::Keep(Multiset::EMPTY) => wording::word_all().text(self.rewording()),
            Move::Keep(kept) if kept == state.hand() => wording::word_skip().text(self.rewording()),
            Move::Keep(kept) => {
                format!("{} {}", wording::word_keep().text(self.rewording()), joined(self.handfuls().faces(kept), " "))
            }
            Move::Score(category) => self.categories()[category].name.clone(),
        }
    }

    fn position_in_words(&self, state: &State) -> String {
        format!("{}, {} left", joined(self.handfuls().faces(state.hand()), " "), state.rolls_left())
    }

    fn move_in_words(&self, state: &State, chosen: Move) -> String {
        match chosen {
            Move::Keep(Multiset::EMPTY) => "roll all".to_owned(),
            Move::Keep(kept) if kept == state.hand() => "keep all".to_owned(),
            _ => self.spell(state, chosen),
        }
    }
}
