//! What a referee can check in an own game.

use std::fmt::Write;

use dicecup_rules::game::{Datum, Game};

use super::effect::{Choice, Question};
use super::event::Event;
use super::rules::OwnGame;
use super::slots::{self, SCORE};
use super::state::State;
use crate::observed::{Field, Legend, Miss, Moment, MoveKind, Observable, Offer, Shape, Values};

const CHOICE: MoveKind = MoveKind {
    name: "choice",
    holes: &["choice", "number", "kept", "rerolled", "flags", "count"],
    items: Some("choice"),
};

const FIRST_READ: &str = "reads:\n  - \"{player} rolls {dice}\"\n";
const REST: &str = r#"  - "{player} has {score}"
  - "{winner} wins"
prompts:
  "Press Enter to roll": ""
  # An option's value may be a key too, as in {roll: y, bank: n}.
  "Your choice?": {choice: "{choice}"}
"#;

impl OwnGame {
    fn choice(&self, question: &Question, value: &Datum, number: usize) -> Offer {
        Offer {
            kind: CHOICE.name,
            name: Some(value.typed()),
            question: Some(self.blueprint().name_of(question.options[0].call.step).to_owned()),
            items: value.items().iter().map(Datum::typed).collect(),
            number,
            ..Offer::default()
        }
    }
}

impl Observable for OwnGame {
    fn legend(&self) -> Legend {
        let layout = &self.blueprint().layout;
        let field = |((name, _), first): ((&str, _), &Datum)| {
            let shape = match first {
                Datum::Number(_) => Shape::Number,
                Datum::Flag(_) | Datum::Word(_) => Shape::Word,
                Datum::List(_) | Datum::Map(_) => Shape::List,
            };
            (name != SCORE).then(|| Field { name: name.to_owned(), shape, about: "a field of the game" })
        };
        let fields: Vec<Field> = layout.fields().zip(layout.first_values()).filter_map(field).collect();
        // A draw may show any string of the script, but one such as ", " would only split a hand.
        let words =
            self.face_names().into_iter().filter(|name| name.trim() == *name && name.contains(char::is_alphanumeric));
        let mut example = FIRST_READ.to_owned();
        if let Some(Field { name, .. }) = fields.iter().find(|field| field.shape == Shape::Number) {
            let _ = writeln!(example, "  - \"{name}: {{{name}}}\"");
        }
        Legend {
            moves: vec![CHOICE],
            fields,
            face_words: words.map(|name| (name.to_owned(), name.to_owned())).collect(),
            example: example + REST,
            ..Legend::default()
        }
    }

    fn offer(&self, state: &State, chosen: usize) -> Offer {
        let offer = |question: &Question| self.choice(question, question.options[chosen].value(), chosen + 1);
        state.question().map(offer).unwrap_or_default()
    }

    fn skipped_offers(&self, events: &[Event]) -> Vec<Offer> {
        let only = |event: &Event| match event {
            Event::OnlyOption { question, .. } => Some(self.choice(question, question.options[0].value(), 1)),
            _ => None,
        };
        events.iter().filter_map(only).collect()
    }

    /// The numbers beside the options, each single die that is no option, and each list with an item once too often.
    fn illegal_offers(&self, state: &State) -> Vec<Offer> {
        let Some(question) = state.question() else { return Vec::new() };
        let values = || question.options.iter().map(Choice::value);
        let numbers = || values().filter_map(Datum::as_number);
        let beside = [numbers().min().map(|n| n.saturating_sub(1)), numbers().max().map(|n| n.saturating_add(1))];
        let mut wrong: Vec<_> = beside.into_iter().flatten().map(|n| (Datum::Number(n), Miss::PastRange)).collect();
        if values().all(|value| matches!(value, Datum::List(_))) {
            wrong.extend(state.last_roll().items().iter().map(|face| (face.clone(), Miss::Other)));
            let doubled =
                |list: &Datum| Datum::List(list.items().iter().take(1).chain(list.items()).cloned().collect());
            wrong.extend(values().map(|list| (doubled(list), Miss::Doubled)));
        }
        wrong.retain(|(value, _)| question.find(value).is_none());
        let past_range = question.options.len() + 1;
        let offers = wrong.iter().map(|(value, miss)| self.choice(question, value, past_range).illegal(*miss));
        let numbered = self.choice(question, &Datum::Number(past_range as i64), past_range).illegal(Miss::PastRange);
        offers.chain(values().all(|value| matches!(value, Datum::Word(_))).then_some(numbered)).collect()
    }

    /// Steps run on until a die or a decision is needed, so a program may lag by one.
    fn values(&self, moment: &Moment<Self>, field: &str, seat: usize) -> Values {
        let layout = &self.blueprint().layout;
        let Some(place) = layout.find(field) else { return Values::default() };
        // The turn's fields have been reset, and what they came to is gone.
        let has_turn_ended = moment.events.iter().any(|event| matches!(event, Event::TurnBegan { .. }));
        if has_turn_ended && matches!(place, slots::Field::Shared(slot) if layout.turn_slots().contains(&slot)) {
            return Values::default();
        }
        let value = |state: &State| state.slots[layout.slot(place, state.player_in(seat))].clone();
        let (now, before) = (value(moment.state), value(moment.before));
        if field == SCORE {
            Values { lagging: vec![before], ..Values::any_of([now]) }
        } else {
            Values::any_of([now, before])
        }
    }
}
