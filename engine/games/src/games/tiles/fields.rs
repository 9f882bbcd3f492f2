//! What can be seen of Tiles, and what bots call its moves.

use rhai::{Dynamic, Engine};

use dicecup_rules::game::{Action, ActionKind, Datum, Events, Game};
use dicecup_script::Vocabulary;
use dicecup_script::variant::VariantRules;

use super::variant;
use crate::fields::{BotFunction, Described, PositionError, PositionReader, Property, Scope, sorted_argument};
use crate::games::tiles::rules::{BoardKind, Move, Refusal, State, TileSet, Tiles};

const COVER: &ActionKind = &ActionKind { unwraps_one: true, ..ActionKind::holding("cover", "tiles") };
const ROLL: &ActionKind = &ActionKind::named("roll");

pub const VOCABULARY: Vocabulary = Vocabulary {
    title: "Tiles",
    properties: &["open"],
    actions: &[COVER, ROLL],
    usages: &[
        ("cover", "a Tiles bot covers with `cover(7)` or `cover([3, 4])`"),
        ("roll", "a Tiles bot rolls with `roll(1)`"),
    ],
};

impl Described for Tiles {
    fn note_roll(&self, state: &State, side: u32) {
        if let Some(dice) = self.completed_roll(state, side) {
            self.cases.note(|| variant::moves_case(state.open(), dice));
        }
    }

    fn note_move(&self, state: &State, chosen: Move) {
        match chosen {
            Move::Roll(_) => self.cases.note(|| variant::dice_case(state.open())),
            Move::Cover(tiles) => tiles.iter().for_each(|tile| self.cases.note(|| variant::points_case(tile))),
        }
    }

    fn properties(&self) -> Vec<Property<Self>> {
        let scope = if self.settings().board == BoardKind::Own { Scope::Personal } else { Scope::Shared };
        vec![Property::of(scope, "open", |game: &Self, state, seat| {
            let is_in_play = seat == state.seat() || game.settings().board != BoardKind::Own;
            Datum::numbers(if is_in_play { state.open() } else { state.board_of(seat) }.iter())
        })]
    }

    fn awaited(&self) -> Vec<Property<Self>> {
        vec![Property::field("the dice that are due", |game: &Self, state, _| {
            Datum::Number(if game.move_count(state) == 0 { game.throw(state).dice.len() as i64 } else { 0 })
        })]
    }

    fn place(&self, given: &PositionReader, _events: &mut impl Events<Self::Event>) -> Result<State, PositionError> {
        self.given_state(given)
    }

    fn functions() -> Vec<BotFunction<Self>> {
        vec![
            BotFunction::MoveOfValue(COVER, |_, tiles| sorted_argument(COVER.name, tiles)),
            BotFunction::MoveOfNumber(ROLL),
        ]
    }

    fn rules_for_bot(&self, engine: &mut Engine) -> Dynamic {
        VariantRules::frozen(self.settings().clone(), engine)
    }

    fn dice(&self, state: &State) -> Datum {
        Datum::numbers(self.rolls().faces(state.roll()).iter().copied())
    }

    fn action(&self, _state: &State, chosen: Move) -> Action {
        match chosen {
            Move::Roll(dice) => Action { kind: ROLL, argument: Some(Datum::Number(dice.into())) },
            Move::Cover(tiles) => Action { kind: COVER, argument: Some(Datum::numbers(tiles.iter())) },
        }
    }

    fn meaning(&self, _state: &State, action: &Action) -> Option<Move> {
        match action.argument.as_ref()? {
            // No board allows a roll of no dice.
            Datum::Number(dice) => Some(Move::Roll(u8::try_from(*dice).unwrap_or(0))),
            tiles => TileSet::of(tiles.items().iter().filter_map(Datum::as_number)).map(Move::Cover),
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

    #[cfg(test)]
    fn conceivable_moves(&self) -> Vec<Move> {
        let covers = (0..(2 * self.full_board().index() + 2).min(1 << 12)).map(TileSet::at);
        covers.map(Move::Cover).chain((0..5).map(Move::Roll)).collect()
    }
}
