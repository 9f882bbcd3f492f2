//! What can be seen of own games, and what bots call its moves.

use std::sync::Arc;

use rhai::{Dynamic, Engine, Map};

use dicecup_rules::game::{Action, ActionKind, Datum, Events, Game, PlayError};
use dicecup_script::values::describe;
use dicecup_script::{Plain, Vocabulary};

use super::effect::{Chance, Next};
use super::rules::OwnGame;
use super::script::RulesView;
use super::slots::Field;
use super::state::{State, chance_of};
use super::throw::{Die, Throw};
use crate::fields::{BotFunction, Described, PositionError, PositionReader, Property, Scope, players_with};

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

impl OwnGame {
    /// A field as the player in a seat has it.
    fn field_of(&self, state: &State, field: Field, seat: usize) -> Datum {
        state.slots[self.blueprint().layout.slot(field, state.player_in(seat))].clone()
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
        let property = |(name, field): (&str, Field)| {
            let scope = match field {
                Field::Personal(0) => Scope::Common,
                Field::Personal(_) => Scope::Personal,
                Field::Shared(_) => Scope::Shared,
            };
            Property::of(scope, name, move |game: &Self, state: &State, seat| game.field_of(state, field, seat))
        };
        let common = [
            Property::common("question", |game: &Self, state, _| Datum::Word(game.question_name(state).into())),
            Property::common("seats", |_, state: &State, _| Datum::Number(state.seats() as i64)),
        ];
        let players = players_with(layout.personal_fields().skip(1).map(property).collect());
        common.into_iter().chain(players).chain(layout.fields().map(property)).collect()
    }

    fn awaited(&self) -> Vec<Property<Self>> {
        fn sum(state: &State, of: impl Fn(&Die) -> u32) -> Datum {
            Datum::Number(match chance_of(state.pending.as_ref()) {
                Some(Chance { throw: Throw::Roll { dice, .. }, .. }) => dice.iter().map(of).sum::<u32>().into(),
                _ => 0,
            })
        }
        let step = |game: &Self, state: &State, _| match state.pending.as_ref().map(|effect| &effect.next) {
            Some(Next::Chance(chance)) => game.step_names[chance.step].clone(),
            Some(Next::Ask(question)) => game.step_names[question.options[0].call.step].clone(),
            _ => Datum::Flag(false),
        };
        let count = |game: &Self, state: &State, _| {
            let due = chance_of(state.pending.as_ref()).map(|chance| chance.throw.len());
            Datum::Number(due.unwrap_or_else(|| game.move_count(state)) as i64)
        };
        let sides =
            |_: &Self, state: &State, _| sum(state, |die| if let Die::Numbered(sides) = die { *sides } else { 0 });
        let named = self.blueprint().dice.iter().cloned().map(|named| {
            Property::field(&format!("the die {}", named.name), move |_, state: &State, _| {
                sum(state, |die| {
                    matches!(die, Die::Named(die) if Arc::ptr_eq(die, &named) || die.name == named.name).into()
                })
            })
        });
        let common = [
            Property::field("the next step", step),
            Property::field("the dice or options", count),
            Property::field("the sides of the dice", sides),
        ];
        common.into_iter().chain(named).collect()
    }

    fn script(&self) -> Option<&str> {
        Some(self.steps.interpreter.text())
    }

    fn plain_script(&self) -> Option<&str> {
        let request = &self.rules.request;
        request.overrides.is_empty().then(|| request.source.text())
    }

    fn reads_round(&self) -> bool {
        self.blueprint().rounds.is_some() || self.blueprint().reads_round
    }

    fn operations(&self, state: &State) -> u64 {
        state.operations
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
