//! What can be seen of Yahtzee, and what bots call its moves.

use std::sync::Arc;

use rhai::{Dynamic, Engine, Map};

use dicecup_rules::game::{Action, ActionKind, Datum, Events, Multiset};
use dicecup_rules::text::{did_you_mean, or_list, quoted, same_name};
use dicecup_script::values::describe;
use dicecup_script::variant::{Editable, VariantRules};
use dicecup_script::{Native, Vocabulary};

use crate::fields::{
    BotFunction, Described, PositionError, PositionReader, Property, Scope, players_with, sorted_argument,
};
use crate::games::yahtzee::rules::{CategorySet, Move, Refusal, State, Yahtzee};

const KEEP: &ActionKind = &ActionKind::holding("keep", "kept");
const SCORE: &ActionKind = &ActionKind::holding("score", "category");

pub const VOCABULARY: Vocabulary = Vocabulary {
    title: "Yahtzee",
    properties: &["open", "rolls_left", "upper", "others", "players"],
    actions: &[KEEP, SCORE],
    usages: &[
        ("reroll", "a Yahtzee bot names the dice that stay, with `keep([6, 6])`"),
        ("roll", "a Yahtzee bot rolls with `keep([])`"),
        ("keep", "a Yahtzee bot keeps dice with `keep([6, 6])`"),
        ("score", "a Yahtzee bot scores with `score(\"Chance\")` or `score(13)`; a bot's own score is `game.score`"),
        ("points", "a Yahtzee bot has `game.points(category)` and `game.points(category, dice)`"),
        ("category", "a Yahtzee variant has `rules.category(\"Name\", |dice| points)`"),
        ("rename", "a Yahtzee variant has `rules.rename(\"Old\", \"New\")`"),
        ("clear_lower", "a Yahtzee variant has `rules.clear_lower()`"),
    ],
};

fn name_of(game: &Yahtzee, place: usize) -> Datum {
    Datum::Word(game.categories()[place].name.as_str().into())
}

impl Described for Yahtzee {
    fn note_move(&self, state: &State, chosen: Move) {
        if let Move::Score(category) = chosen {
            let dice = self.handfuls().faces(state.hand());
            self.cases.note(|| super::variant::category_case(&self.categories()[category].name, dice));
        }
    }

    fn margins(&self, state: &State) -> Vec<(&'static str, i64)> {
        let margin = i64::from(state.card().upper) - i64::from(self.settings().upper_threshold);
        (self.settings().upper_bonus > 0).then_some(("upper_threshold", margin)).into_iter().collect()
    }

    fn properties(&self) -> Vec<Property<Self>> {
        let upper = || {
            Property::of(Scope::Personal, "upper", |_, state: &State, seat| {
                Datum::Number(state.cards()[seat].upper.into())
            })
        };
        let open = || {
            let words: Vec<Datum> = self.all_categories().iter().map(|place| name_of(self, place)).collect();
            Property::of(Scope::Personal, "open", move |_, state: &State, seat| {
                Datum::List(state.cards()[seat].open.iter().map(|place| words[place].clone()).collect())
            })
        };
        let mut by_name: Vec<(Arc<str>, usize)> =
            self.categories().iter().map(|category| category.name.as_str().into()).zip(0..).collect();
        by_name.sort();
        let filled = Property::field("filled", move |_, state: &State, seat| {
            let card = &state.cards()[seat];
            let filled = by_name.iter().filter(|(_, place)| !card.open.has(*place));
            Datum::Map(
                filled.map(|(name, place)| (Arc::clone(name), Datum::Number(card.points[*place].into()))).collect(),
            )
        });
        let rolls_left = Property::field("rolls_left", |_, state: &State, _| Datum::Number(state.rolls_left().into()));
        [rolls_left, upper(), open()].into_iter().chain(players_with(vec![upper(), open(), filled])).collect()
    }

    fn awaited(&self) -> Vec<Property<Self>> {
        vec![Property::field("the dice that are kept", |game: &Self, state, _| game.dice(state))]
    }

    fn place(&self, given: &PositionReader, _events: &mut impl Events<Self::Event>) -> Result<State, PositionError> {
        self.given_state(given)
    }

    fn functions() -> Vec<BotFunction<Self>> {
        vec![
            BotFunction::MoveOfValue(KEEP, |_, dice| sorted_argument(KEEP.name, dice)),
            BotFunction::MoveOfValue(SCORE, |game, category| Ok(name_of(game, place_of(game, category)?))),
            BotFunction::Method { name: "points", parameters: 1, reads: &["dice", "open"], call: points },
            BotFunction::Method { name: "points", parameters: 2, reads: &["open"], call: points },
        ]
    }

    fn rules_for_bot(&self, engine: &mut Engine) -> Dynamic {
        VariantRules::frozen(self.settings().clone(), engine)
    }

    fn unlisted_rules(&self) -> Map {
        self.settings().lists()
    }

    fn dice(&self, state: &State) -> Datum {
        faces(self, state.hand())
    }

    fn action(&self, _state: &State, chosen: Move) -> Action {
        match chosen {
            Move::Keep(kept) => Action { kind: KEEP, argument: Some(faces(self, kept)) },
            Move::Score(place) => Action { kind: SCORE, argument: Some(name_of(self, place)) },
        }
    }

    fn kind(&self, _state: &State, chosen: Move) -> &'static ActionKind {
        if matches!(chosen, Move::Keep(_)) { KEEP } else { SCORE }
    }

    fn meaning(&self, _state: &State, action: &Action) -> Option<Move> {
        match action.argument.as_ref()? {
            Datum::Word(name) => self.categories().iter().position(|known| known.name == **name).map(Move::Score),
            dice => handful(self, dice).map(Move::Keep),
        }
    }

    fn reason(&self, refusal: Option<Refusal>) -> String {
        match refusal {
            Some(Refusal::NotNow) => "there is no decision to make now".to_owned(),
            Some(Refusal::NoRollsLeft) => "no rolls are left, so a category must be scored".to_owned(),
            Some(Refusal::NotInHand) | None => "the hand does not hold those dice".to_owned(),
            Some(Refusal::NoSuchCategory) => "there is no such category".to_owned(),
            Some(Refusal::Filled(place)) => format!("{} is already filled", self.categories()[place].name),
            Some(Refusal::OutOfOrder(place)) => format!("{} must be filled first", self.categories()[place].name),
            Some(Refusal::ForcedJoker(allowed)) => format!("this Yahtzee must go in {}", or_list(names(self, allowed))),
        }
    }

    #[cfg(test)]
    fn conceivable_moves(&self) -> Vec<Move> {
        let keeps = (0..self.handfuls().count()).map(Multiset::at);
        keeps.map(Move::Keep).chain((0..40).map(Move::Score)).collect()
    }
}

fn names(game: &Yahtzee, categories: CategorySet) -> impl Iterator<Item = &String> {
    categories.iter().map(|place| &game.categories()[place].name)
}

fn faces(game: &Yahtzee, dice: Multiset) -> Datum {
    Datum::numbers(game.handfuls().faces(dice).iter().copied())
}

fn handful(game: &Yahtzee, dice: &Datum) -> Option<Multiset> {
    let faces: Option<Vec<u8>> = dice.items().iter().map(|die| u8::try_from(die.as_number()?).ok()).collect();
    game.handfuls().find(&faces?)
}

/// The place, from 0, of a category given by its name or its number.
fn place_of(game: &Yahtzee, category: &Dynamic) -> Native<usize> {
    let all = || names(game, game.all_categories()).map(String::as_str);
    if let Ok(name) = category.as_immutable_string_ref() {
        let unknown = || format!("there is no category {}{}", quoted(&name), did_you_mean(&name, all())).into();
        return all().position(|known| same_name(known, &name)).ok_or_else(unknown);
    }
    let count = game.categories().len();
    let number = category.as_int().ok().filter(|number| (1..=count as i64).contains(number));
    let unfit = || format!("a category is a name or a number from 1 to {count}, not {}", describe(category)).into();
    number.map(|number| number as usize - 1).ok_or_else(unfit)
}

/// What a category would pay for the dice that follow it among the arguments, or else for the hand.
fn points(game: &Yahtzee, state: &State, seat: usize, arguments: &[Dynamic]) -> Native<i64> {
    let given = |dice: &Dynamic| -> Native<Multiset> {
        let (count, sides, faces) = (game.settings().dice, game.settings().sides, sorted_argument("points", dice)?);
        let hand = handful(game, &faces).filter(|_| faces.items().len() == count as usize);
        hand.ok_or_else(|| format!("`points` needs {count} dice from 1 to {sides}, not {}", describe(dice)).into())
    };
    let on_table = || {
        Some(state.hand())
            .filter(|_| state.dice_to_roll() == 0)
            .ok_or("`points` needs `dice` while a roll is due".into())
    };
    let hand = arguments.get(1).map_or_else(on_table, given)?;
    Ok(game.points(state.cards()[seat].open, hand, place_of(game, &arguments[0])?).into())
}
