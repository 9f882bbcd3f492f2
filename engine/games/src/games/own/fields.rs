//! What can be seen of own games, and what bots call its moves.

use std::sync::Arc;

use rhai::{Dynamic, Engine, Map};

use dicecup_rules::game::{Action, ActionKind, Datum, Events, Game, PlayError};
use dicecup_script::values::describe;
use dicecup_script::{Plain, Vocabulary};

use super::rules::OwnGame;
use super::script::RulesView;
use super::slots::{Field, SCORE};
use super::state::State;
use crate::fields::{BotFunction, Described, PositionError, PositionReader, Property};

const CHOICE: &ActionKind = &ActionKind::holding("choice", "value");

pub const VOCABULARY: Vocabulary = Vocabulary {
    title: "own games",
    properties: &["question", "others", "players"],
    actions: &[CHOICE],
    usages: &[
        ("choice", "a bot at an own game answers with `choice(value)`"),
        ("new_game", "an own game begins with `let rules = new_game();`"),
        ("setting", "an own game has `rules.setting(\"target\", 100)`"),
        ("die", "an own game has `rules.die(\"coin\", [\"heads\", \"tails\"])`"),
        (
            "roll",
            "a step of an own game returns `roll(2, step)`, `roll(2, \"die\", step)` or `roll([8, \"die\"], step)`, and its bots `choice(\"roll\")`",
        ),
        ("invariant", "an own game has `rules.invariant(\"no debts\", |game| game.score >= 0)`"),
        ("draw", "a step returns `draw(array, count, step)`"),
        ("ask", "a step returns `ask(prompt, options, step)` or `ask(player, prompt, options, step)`"),
        ("next", "a step returns `next(step)` or `next(step, value)`"),
        ("end_turn", "a step returns `end_turn()` or `end_turn(player)`"),
        ("end_game", "a step returns `end_game()`"),
        ("win", "a step returns `win()`, `win(player)` or `win(players)`"),
        ("lose", "a step returns `lose()`"),
        ("say", "a step calls `game.say(text)` or `game.say(player, text)`"),
    ],
};

/// A key of a player's map, with its field. `seat` has none.
type Key = (Arc<str>, Option<Field>);

impl OwnGame {
    /// A field as the player in a seat has it.
    fn field_of(&self, state: &State, field: Field, seat: usize) -> Datum {
        state.slots[self.blueprint().layout.slot(field, state.player_in(seat))].clone()
    }

    /// A map for each of these seats.
    fn players(&self, state: &State, keys: &[Key], seats: impl Iterator<Item = usize>) -> Datum {
        let player = |seat: usize| {
            let value =
                |field: Option<Field>| field.map_or(Datum::Number(seat as i64), |it| self.field_of(state, it, seat));
            Datum::Map(keys.iter().map(|(name, field)| (Arc::clone(name), value(*field))).collect())
        };
        Datum::List(seats.map(player).collect())
    }

    /// The name of the step that gets the answer.
    fn question_name(&self, state: &State) -> &str {
        state.question().map_or("", |question| self.blueprint().name_of(question.options[0].call.step))
    }
}

impl Described for OwnGame {
    const ACTIONS_VARY: bool = true;

    fn properties(&self) -> Vec<Property<Self>> {
        let layout = &self.blueprint().layout;
        let mut keys: Vec<Key> = layout.personal_fields().map(|(name, field)| (name.into(), Some(field))).collect();
        keys.push(("seat".into(), None));
        keys.sort_by(|a, b| a.0.cmp(&b.0));
        let same_keys = keys.clone();
        let common = [
            Property::common("question", |game: &Self, state, _| Datum::Word(game.question_name(state).into())),
            Property::common("seats", |_, state: &State, _| Datum::Number(state.seats() as i64)),
            Property::common("players", move |game: &Self, state, _| game.players(state, &keys, 0..state.seats())),
            Property::common("others", move |game: &Self, state, seat| {
                game.players(state, &same_keys, (seat + 1..state.seats()).chain(0..seat))
            }),
        ];
        let fields = layout.fields().map(|(name, field)| {
            let read = move |game: &Self, state: &State, seat| game.field_of(state, field, seat);
            if name == SCORE { Property::common(name, read) } else { Property::field(name, read) }
        });
        common.into_iter().chain(fields).collect()
    }

    fn place(&self, given: &PositionReader, events: &mut impl Events<Self::Event>) -> Result<State, PositionError> {
        self.given_state(given, events)
    }

    fn functions() -> Vec<BotFunction<Self>> {
        vec![BotFunction::MoveOfValue(CHOICE, |_, value| {
            Datum::from_dynamic(value).ok_or_else(|| {
                let found = describe(value);
                format!("`choice` needs an option's value: a number, a word or an array of these, not {found}").into()
            })
        })]
    }

    fn rules_for_bot(&self, engine: &mut Engine) -> Dynamic {
        RulesView::register(engine);
        RulesView::of(&self.steps.blueprint)
    }

    fn unlisted_rules(&self) -> Map {
        [("winner".into(), self.ranking().word().into())].into()
    }

    fn dice(&self, state: &State) -> Datum {
        state.last_roll()
    }

    fn action(&self, state: &State, chosen: usize) -> Action {
        Action { kind: CHOICE, argument: state.question().map(|question| question.options[chosen].value().clone()) }
    }

    fn meaning(&self, state: &State, action: &Action) -> Option<usize> {
        state.question()?.find(action.argument.as_ref()?)
    }

    fn reason(&self, _refusal: Option<()>) -> String {
        "it is not among the options".to_owned()
    }

    fn situation(&self, state: &State) -> String {
        let fields = self.steps.describe_fields(&state.slots, false);
        format!("question \"{}\"{}{fields}", self.question_name(state), if fields.is_empty() { "" } else { ", " })
    }

    fn counting<T>(&self, step: impl FnOnce() -> T) -> T {
        self.steps.interpreter.counting(step)
    }

    fn check_invariants(&self, state: &State) -> Result<(), PlayError> {
        // No field changes between the dice of one throw.
        let checked =
            if state.landed.is_empty() { self.steps.interpreter.check_invariants(&state.slots) } else { Ok(()) };
        checked.map_err(|fault| self.steps.with_position(fault, &state.slots).into())
    }

    #[cfg(test)]
    fn conceivable_moves(&self) -> Vec<usize> {
        (0..100).collect()
    }
}
