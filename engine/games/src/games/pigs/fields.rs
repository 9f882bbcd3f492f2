//! What can be seen of Pigs, and what bots call its moves.

use rhai::{Dynamic, Engine, Map};

use dicecup_rules::game::{Action, ActionKind, Datum, Events, Game};
use dicecup_script::Vocabulary;
use dicecup_script::variant::{Editable, VariantRules};

use crate::fields::{BotFunction, Described, PositionError, PositionReader, Property};
use crate::games::pigs::rules::{Move, Pigs, Refusal, State};

const ROLL: &ActionKind = &ActionKind::named("roll");
const HOLD: &ActionKind = &ActionKind::named("hold");

pub const VOCABULARY: Vocabulary = Vocabulary {
    title: "Pigs",
    properties: &["turn_points"],
    actions: &[ROLL, HOLD],
    usages: &[("roll", "a Pigs bot rolls with `roll()`"), ("hold", "`hold()` is a Pigs bot's move")],
};

impl Described for Pigs {
    fn note_roll(&self, state: &State, side: u32) {
        let roll = self.rolls().with_die(state.roll(), self.place_of(side));
        self.cases
            .note(|| super::variant::outcome_case(self.rolls().faces(roll).iter().map(|&place| self.face(place))));
    }

    fn margins(&self, state: &State) -> Vec<(&'static str, i64)> {
        let total = self.score(state, state.seat()) + i64::from(state.turn_points());
        vec![("target", total - i64::from(self.settings().target))]
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::field("turn_points", |_, state: &State, _| Datum::Number(state.turn_points().into()))]
    }

    fn place(&self, given: &PositionReader, _events: &mut impl Events<Self::Event>) -> Result<State, PositionError> {
        self.given_state(given)
    }

    fn functions() -> Vec<BotFunction<Self>> {
        vec![BotFunction::Move(ROLL), BotFunction::Move(HOLD)]
    }

    fn rules_for_bot(&self, engine: &mut Engine) -> Dynamic {
        VariantRules::frozen(self.settings().clone(), engine)
    }

    fn unlisted_rules(&self) -> Map {
        self.settings().lists()
    }

    fn dice(&self, state: &State) -> Datum {
        let mut values: Vec<i64> =
            self.rolls().faces(state.roll()).iter().map(|&place| self.face(place).value).collect();
        values.sort_unstable();
        Datum::numbers(values)
    }

    fn action(&self, _state: &State, chosen: Move) -> Action {
        Action { kind: if chosen == Move::Roll { ROLL } else { HOLD }, argument: None }
    }

    fn meaning(&self, _state: &State, action: &Action) -> Option<Move> {
        Some(if action.kind == ROLL { Move::Roll } else { Move::Hold })
    }

    fn reason(&self, _refusal: Option<Refusal>) -> String {
        "there is no decision to make now".to_owned()
    }

    #[cfg(test)]
    fn conceivable_moves(&self) -> Vec<Move> {
        vec![Move::Roll, Move::Hold]
    }
}
