//! A position in an own game, as a user gives it: its fields, and the step that runs next.

use std::rc::Rc;

use dicecup_rules::game::{Datum, Events, PlayError};
use dicecup_rules::limits::ROLLS_PER_GAME;
use dicecup_rules::text::{and_list, did_you_mean, quoted};
use dicecup_script::Fault;

use super::blueprint::{MAX_SCORE, NamedDie, TURN};
use super::effect::{Call, Chance, Cue, Effect, Next, Root};
use super::event::Event;
use super::rules::OwnGame;
use super::slots::{Field, ROUND, SEAT};
use super::state::State;
use super::throw::{Die, Throw};
use crate::fields::{Given, PositionError, PositionReader};

const SCORE: Field = Field::Personal(0);
const PLAIN: &str = "a number, a word, a boolean or a list of these";

impl From<Fault> for PositionError {
    fn from(fault: Fault) -> Self {
        PlayError::from(fault).into()
    }
}

/// The slots, and which of them a position has set.
struct Slots {
    values: Vec<Datum>,
    is_given: Vec<bool>,
}

impl Slots {
    /// Sets a slot from the position's `key`. A field keeps the kind that it is declared with.
    fn set(&mut self, key: &str, slot: usize, field: (&str, Field), given: &Given) -> Result<(), PositionError> {
        let (value, wanted) = match &self.values[slot] {
            _ if field.1 == SCORE => {
                (given.number_in(&(-MAX_SCORE..=MAX_SCORE)).map(Datum::Number), "a whole number within the limit")
            }
            old @ Datum::Number(_) => (given.datum_like(old), "a whole number"),
            old @ Datum::Flag(_) => (given.datum_like(old), "true or false"),
            old @ Datum::Word(_) => (given.datum_like(old), "a word"),
            old @ (Datum::List(_) | Datum::Map(_)) => (given.datum_like(old), "a list"),
        };
        let wanted = if key == field.0 { wanted.to_owned() } else { format!("{wanted} for `{}`", field.0) };
        let value = value.ok_or_else(|| PositionReader::unfit(key, &wanted, given))?;
        if std::mem::replace(&mut self.is_given[slot], true) && value != self.values[slot] {
            let other = &self.values[slot];
            return Err(PositionError::at(
                key,
                &format!("makes a player's `{}` {value}, which is also given as {other}", field.0),
            ));
        }
        self.values[slot] = value;
        Ok(())
    }
}

impl OwnGame {
    fn given_slots(&self, given: &PositionReader) -> Result<Vec<Datum>, PositionError> {
        let (blueprint, seats, seat) = (self.blueprint(), given.seats, given.seat()?);
        let layout = &blueprint.layout;
        let mut values = layout.start(seats);
        if let Some(setup) = &self.steps.setup {
            let effect = self.steps.play(Cue::Call(setup), &values)?.effect;
            effect.writes.iter().for_each(|(slot, value)| values[*slot].clone_from(value));
            layout.reset_turn(&mut values);
        }
        layout.rotate(&mut values, seat);
        values[SEAT] = Datum::Number(seat as i64);
        values[ROUND] =
            Datum::Number(given.number("round", 1..=blueprint.rounds.unwrap_or(ROLLS_PER_GAME).into())?.unwrap_or(1));
        let mut slots = Slots { is_given: vec![false; values.len()], values };
        for field in layout.fields() {
            given.take(field.0).map_or(Ok(()), |value| slots.set(field.0, layout.slot(field.1, 0), field, value))?;
        }
        let player_in = |at: usize| (at + seats - seat) % seats;
        for (at, score) in given.list("scores")?.into_iter().flatten().enumerate() {
            slots.set("scores", layout.slot(SCORE, player_in(at)), ("score", SCORE), score)?;
        }
        for (key, first_seat) in [("players", 0), ("others", seat + 1)] {
            for (player, at) in given.list(key)?.into_iter().flatten().zip(first_seat..) {
                let Given::Map(entries) = player else {
                    return Err(PositionReader::unfit(key, "a map of fields for each player", player));
                };
                for entry in entries {
                    let names = || layout.personal_fields().map(|(name, _)| name);
                    match layout.personal_fields().find(|(name, _)| *name == entry.key) {
                        Some(field) => {
                            slots.set(key, layout.slot(field.1, player_in(at % seats)), field, &entry.value)?;
                        }
                        None if entry.key == "seat"
                            && entry.value.datum() == Some(Datum::Number((at % seats) as i64)) => {}
                        None if entry.key == "seat" => {
                            return Err(PositionError::at(key, "is not in the order of the seats"));
                        }
                        None => {
                            let complaint =
                                format!("has {}, but a player has only {}", quoted(&entry.key), and_list(names()));
                            return Err(PositionError::at(key, &complaint));
                        }
                    }
                }
            }
        }
        Ok(slots.values)
    }

    /// The step that runs next, and the last roll. Each of `value` and `dice` stands in for the other.
    fn given_call(&self, given: &PositionReader) -> Result<(Call, Option<Datum>), PositionError> {
        let blueprint = self.blueprint();
        let name = given.read("step", "the name of a step", Given::text)?.unwrap_or(TURN);
        let value = given.read("value", PLAIN, Given::datum)?;
        let dice = given.read("dice", "a list of faces", |dice| dice.datum_like(&Datum::List([].into())))?;
        let (without, with) = (blueprint.function(name, 1), blueprint.function(name, 2));
        let call = match (without, with, value.clone().or_else(|| dice.clone().filter(|_| without.is_none()))) {
            (_, Some(step), value @ Some(_)) => Call::new(step, value),
            (Some(step), _, None) => Call::new(step, None),
            (Some(_), None, Some(_)) => {
                return Err(PositionError::at("value", &format!("is not taken by the step `{name}`")));
            }
            (None, Some(_), None) => {
                return Err(PositionError::at("step", &format!("is `{name}`, which needs a `value`")));
            }
            (None, None, _) => {
                let near = did_you_mean(name, blueprint.functions.iter().map(|(name, _)| name.as_str()));
                return Err(PositionError::at(
                    "step",
                    &format!("is {}, which is no step of this game{near}", quoted(name)),
                ));
            }
        };
        Ok((call, dice.or(value.filter(|value| matches!(value, Datum::List(_))))))
    }
}

/// A roll that can only have shown these faces.
fn roll_showing(faces: &[Datum], step: usize) -> (Option<Rc<Effect>>, Vec<u32>) {
    let dice = faces.iter().map(|face| Die::Named(NamedDie::new("", std::slice::from_ref(face)).into())).collect();
    let next = Next::Chance(Chance { throw: Throw::roll(dice), step, root: Root::default() });
    (Some(Rc::new(Effect { next, ..Effect::default() })), vec![0; faces.len()])
}

impl OwnGame {
    /// The state that a user has written.
    pub fn given_state(&self, given: &PositionReader, events: &mut impl Events<Event>) -> Result<State, PositionError> {
        if self.blueprint().has_secrets {
            let message =
                "a game with secrets has no written positions, since what each player has seen matters".to_owned();
            return Err(PositionError::Unsound { key: None, message });
        }
        let mut state = State::before_any_step(self.given_slots(given)?);
        let (call, dice) = self.given_call(given)?;
        self.announce_turn(&mut state, events);
        if let Some(dice) = dice.filter(|dice| !dice.items().is_empty()) {
            state.last_roll = roll_showing(dice.items(), call.step);
        }
        self.run_from(&mut state, &call, events)?;
        Ok(state)
    }
}
