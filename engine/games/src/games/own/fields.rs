//! What can be seen of own games, and what bots call its moves.

use std::sync::Arc;

use rhai::{Dynamic, Engine, Map};

use dicecup_rules::game::{Action, ActionKind, Datum, Events, Game, PlayError, Seats};
use dicecup_script::values::describe;
use dicecup_script::{Plain, Vocabulary};

use super::effect::Chance;
use super::log::{Kind, Occurrence};
use super::rules::OwnGame;
use super::script::{Onlooker, RulesView};
use super::slots::{Field, SEAT};
use super::state::{State, chance_of};
use super::throw::{Die, Throw};
use crate::fields::{BotFunction, Described, PositionError, PositionReader, Property, Scope, players_with};

const CHOICE: &ActionKind = &ActionKind::holding("choice", "value");

pub const VOCABULARY: Vocabulary = Vocabulary {
    title: "own games",
    properties: &["question", "others", "players", "seen"],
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
        ("ask_each", "a step returns `ask_each(players, prompt, options, step)`"),
        ("seen_by", "a step returns `roll(5, step).seen_by(player)`, also after `draw` or `ask`"),
        ("tell", "a step calls `game.tell(player, text)`"),
        ("note", "a step calls `game.note(name)` or `game.note(name, number)`"),
        ("paint", "an own game has `paint(text, \"red\")`"),
        ("next", "a step returns `next(step)` or `next(step, value)`"),
        ("end_turn", "a step returns `end_turn()` or `end_turn(player)`"),
        ("end_game", "a step returns `end_game()`"),
        ("win", "a step returns `win()`, `win(player)` or `win(players)`"),
        ("lose", "a step returns `lose()`"),
        ("say", "a step calls `game.say(text)` or `game.say(player, text)`"),
    ],
};

/// How far back a learner looks for an occurrence.
const RECENT_OCCURRENCES: usize = 20;

impl OwnGame {
    /// A field as the player in a seat has it.
    fn field_of(&self, state: &State, field: Field, seat: usize) -> Datum {
        state.slots[self.blueprint().layout.slot(field, state.player_in(seat))].clone()
    }

    /// The name of the step that gets the answer.
    fn question_name(&self, state: &State) -> &str {
        state.question().map_or("", |question| self.blueprint().name_of(question.options[0].call.step))
    }

    /// The same, which in a game with secrets only the seat that is asked may know.
    fn question_for(&self, state: &State, seat: usize) -> &str {
        if self.has_secrets() && seat != self.seat_to_move(state) { "" } else { self.question_name(state) }
    }

    /// A position for a picture, from one seat.
    pub(super) fn onlooker(&self, state: &State, seat: usize) -> Onlooker {
        let mut slots = state.slots.clone();
        self.blueprint().layout.rotate(&mut slots, state.player_in(seat));
        slots[SEAT] = Datum::Number(seat as i64);
        let extras = vec![
            ("mover", Datum::Number(self.seat_to_move(state) as i64)),
            ("question", Datum::Word(self.question_for(state, seat).into())),
            ("dice", self.dice_seen(state, seat)),
            ("seen", self.seen_by(state, seat)),
        ];
        Onlooker { slots, extras }
    }

    /// What a learner reads of the latest occurrences, which the fields need not hold.
    fn recent_occurrences(&self) -> Vec<Property<Self>> {
        fn latest(state: &State, seat: usize, kind: Kind, back: usize) -> Datum {
            let seen = state.log.occurrences().filter(|occurrence| occurrence.viewers.has(seat));
            let is_wanted = |occurrence: &&Occurrence| {
                occurrence.kind == kind && (kind != Kind::Text || occurrence.viewers != Seats::ALL)
            };
            let mut since_throw =
                seen.take_while(|occurrence| kind == Kind::Text || !matches!(occurrence.kind, Kind::Roll | Kind::Draw));
            since_throw
                .by_ref()
                .take(RECENT_OCCURRENCES)
                .filter(is_wanted)
                .nth(back)
                .map_or(Datum::Flag(false), |it| it.value.clone())
        }
        let choice = |back: usize| {
            Property::field(&format!("the choice {back} before the last"), move |_, state, seat| {
                latest(state, seat, Kind::Choice, back)
            })
        };
        let others = [
            Property::field("the last roll", Self::dice_seen),
            Property::field("the last text told", |_, state, seat| latest(state, seat, Kind::Text, 0)),
        ];
        // Whether a claim is true often depends on how much of it one holds.
        let held = |(name, field): (&str, Field), item: usize| {
            Property::field(&format!("item {item} of the last choice in {name}"), move |game: &Self, state, seat| {
                let (claim, slot) =
                    (latest(state, seat, Kind::Choice, 0), game.blueprint().layout.slot(field, state.player_in(seat)));
                let equal = state.slots[slot].items().iter().filter(|own| Some(*own) == claim.items().get(item));
                Datum::Number(equal.count() as i64)
            })
        };
        let layout = &self.blueprint().layout;
        let secret =
            layout.fields().filter(|&(_, field)| matches!(field, Field::Personal(_)) && layout.conceals(field));
        (0..3).map(choice).chain(others).chain(secret.flat_map(|field| [0, 1].map(|item| held(field, item)))).collect()
    }
}

impl Described for OwnGame {
    const ACTIONS_VARY: bool = true;

    fn properties(&self) -> Vec<Property<Self>> {
        let layout = &self.blueprint().layout;
        let property = |(name, field): (&str, Field)| {
            let scope = match field {
                Field::Personal(0) => Scope::Common,
                Field::Personal(_) if layout.conceals(field) => Scope::Secret,
                Field::Personal(_) => Scope::Personal,
                Field::Shared(_) => Scope::Shared,
            };
            Property::of(scope, name, move |game: &Self, state: &State, seat| game.field_of(state, field, seat))
        };
        let common = [
            Property::common("question", |game: &Self, state, seat| Datum::Word(game.question_for(state, seat).into())),
            Property::common("seats", |_, state: &State, _| Datum::Number(state.seats() as i64)),
        ];
        let players = players_with(layout.personal_fields().skip(1).map(property).collect());
        let seen =
            (self.has_secrets() && layout.find("seen").is_none()).then(|| Property::common("seen", Self::seen_by));
        let shown =
            layout.fields().filter(|&(_, field)| matches!(field, Field::Personal(_)) || !layout.conceals(field));
        common.into_iter().chain(players).chain(seen).chain(shown.map(property)).collect()
    }

    fn awaited(&self) -> Vec<Property<Self>> {
        fn sum(state: &State, of: impl Fn(&Die) -> u32) -> Datum {
            Datum::Number(match chance_of(state.pending.as_ref()) {
                Some(Chance { throw: Throw::Roll { dice, .. }, .. }) => dice.iter().map(of).sum::<u32>().into(),
                _ => 0,
            })
        }
        let step = |game: &Self, state: &State, _| {
            let of_throw = chance_of(state.pending.as_ref()).map(|chance| chance.step);
            let step = of_throw.or_else(|| Some(state.question()?.options[0].call.step));
            step.map_or(Datum::Flag(false), |step| game.step_names[step].clone())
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
        common
            .into_iter()
            .chain(named)
            .chain(self.has_secrets().then(|| self.recent_occurrences()).into_iter().flatten())
            .collect()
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
        let teams = self.teams().filter(|_| self.blueprint().setting("teams").is_none());
        let teams = teams.map(|teams| ("teams".into(), (teams as i64).into()));
        [("winner".into(), self.ranking().word().into())].into_iter().chain(teams).collect()
    }

    fn dice(&self, state: &State) -> Datum {
        state.last_roll()
    }

    fn dice_seen(&self, state: &State, seat: usize) -> Datum {
        if self.has_secrets() { state.log.last_roll(seat) } else { state.last_roll() }
    }

    fn has_revealed(&self, state: &State, audience: Seats) -> bool {
        let last = state
            .log
            .occurrences()
            .find(|occurrence| occurrence.kind != Kind::Text || occurrence.viewers.meets(audience));
        last.is_some_and(|last| !last.is_step || matches!(last.kind, Kind::Roll | Kind::Draw))
    }

    fn note_names(&self) -> Option<&[String]> {
        self.blueprint().note_names.as_deref()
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
        (0..400).collect()
    }
}
