//! Bots at Pigs.

use std::rc::Rc;

use rhai::{Engine, NativeCallContext};

use super::Playable;
use super::moves::Action;
use super::view::{Table, View};
use crate::rules::pigs::{Move, Pigs, Refusal, State};
use crate::script::properties::Properties;

impl Playable for Pigs {
    fn properties(common: Properties<View<Self>>) -> Properties<View<Self>> {
        common.with("turn_points", |view| i64::from(view.state.turn_points()).into())
    }

    fn register(engine: &mut Engine, table: &Rc<Table<Self>>) {
        for (name, action) in [("roll", Action::Roll(None)), ("hold", Action::Hold)] {
            let shared = table.clone();
            engine.register_fn(name, move |call: NativeCallContext| shared.make(action.clone(), call.call_position()));
        }
    }

    fn dice(&self, state: &State) -> Vec<i64> {
        let mut values: Vec<i64> =
            self.rolls().faces(state.roll()).iter().map(|&place| self.face(place).value).collect();
        values.sort_unstable();
        values
    }

    fn action(&self, chosen: Move) -> Action {
        match chosen {
            Move::Roll => Action::Roll(None),
            Move::Hold => Action::Hold,
        }
    }

    fn meaning(&self, action: &Action) -> Option<Move> {
        match action {
            Action::Roll(None) => Some(Move::Roll),
            Action::Hold => Some(Move::Hold),
            _ => None,
        }
    }

    fn reason(&self, _refusal: Option<Refusal>) -> String {
        "there is no decision to make now".to_owned()
    }

    fn situation(&self, state: &State) -> String {
        format!("turn_points {}", state.turn_points())
    }
}
