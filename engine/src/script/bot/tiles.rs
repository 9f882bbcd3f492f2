//! Bots at Tiles.

use std::rc::Rc;

use rhai::{Dynamic, Engine, NativeCallContext};

use super::Playable;
use super::moves::{Action, sorted_argument};
use super::view::{Table, View};
use crate::rules::tiles::{Move, Refusal, State, TileSet, Tiles};
use crate::script::properties::Properties;
use crate::script::values::{number_array, spelled};

impl Playable for Tiles {
    fn properties(common: Properties<View<Self>>) -> Properties<View<Self>> {
        common.with("open", |view| number_array(view.state.open().iter()))
    }

    fn register(engine: &mut Engine, table: &Rc<Table<Self>>) {
        let shared = table.clone();
        engine.register_fn("cover", move |call: NativeCallContext, tiles: Dynamic| {
            sorted_argument("cover", &tiles).map(|tiles| shared.make(Action::Cover(tiles), call.call_position()))
        });
        let shared = table.clone();
        engine.register_fn("roll", move |call: NativeCallContext, dice: i64| {
            shared.make(Action::Roll(Some(dice)), call.call_position())
        });
    }

    fn dice(&self, state: &State) -> Vec<i64> {
        self.rolls().faces(state.roll()).iter().map(|&die| die.into()).collect()
    }

    fn action(&self, chosen: Move) -> Action {
        match chosen {
            Move::Roll(dice) => Action::Roll(Some(dice.into())),
            Move::Cover(tiles) => Action::Cover(tiles.iter().map(i64::from).collect()),
        }
    }

    fn meaning(&self, action: &Action) -> Option<Move> {
        match action {
            // No board allows a roll of no dice.
            Action::Roll(Some(dice)) => Some(Move::Roll(u8::try_from(*dice).unwrap_or(0))),
            Action::Cover(tiles) => TileSet::of(tiles.iter().copied()).map(Move::Cover),
            _ => None,
        }
    }

    fn reason(&self, refusal: Option<Refusal>) -> String {
        match refusal {
            Some(Refusal::NotNow) => "it is not the time for that kind of move".to_owned(),
            Some(Refusal::DiceCount) => "that many dice may not be rolled on this board".to_owned(),
            Some(Refusal::Covered(tile)) => format!("tile {tile} is already covered"),
            Some(Refusal::DoesNotFit) => "the roll does not cover that".to_owned(),
            Some(Refusal::NoSuchTile) | None => "the board has no such tiles".to_owned(),
        }
    }

    fn situation(&self, state: &State) -> String {
        format!("open {}", spelled(state.open().iter()))
    }
}
