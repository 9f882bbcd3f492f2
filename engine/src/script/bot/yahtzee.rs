//! Bots at Yahtzee.

use std::rc::Rc;

use rhai::{Dynamic, Engine, NativeCallContext};

use super::Playable;
use super::moves::{Action, sorted_argument};
use super::view::{Table, View};
use crate::rules::yahtzee::{CategorySet, Move, Refusal, State, Yahtzee};
use crate::rules::{Game, Multiset};
use crate::script::Native;
use crate::script::properties::Properties;
use crate::script::values::{describe, spelled, string_array};
use crate::text::{did_you_mean, or_list, quoted, same_name};

impl Playable for Yahtzee {
    fn properties(common: Properties<View<Self>>) -> Properties<View<Self>> {
        common
            .with("open", |view| string_array(names(view.game(), view.state.card().open)))
            .with("rolls_left", |view| i64::from(view.state.rolls_left()).into())
            .with("upper", |view| i64::from(view.state.card().upper).into())
    }

    fn register(engine: &mut Engine, table: &Rc<Table<Self>>) {
        let shared = table.clone();
        engine.register_fn("keep", move |call: NativeCallContext, dice: Dynamic| {
            sorted_argument("keep", &dice).map(|dice| shared.make(Action::Keep(dice), call.call_position()))
        });
        let shared = table.clone();
        engine.register_fn("score", move |call: NativeCallContext, category: Dynamic| {
            let action = place_of(&shared.game, &category).map(|place| shared.game.action(Move::Score(place)));
            action.map(|action| shared.make(action, call.call_position()))
        });
        engine.register_fn("points", |view: View<Self>, category: Dynamic| points(&view, &category, view.state.hand()));
        engine.register_fn("points", |view: View<Self>, category: Dynamic, dice: Dynamic| {
            let (count, sides) = (view.game().settings().dice, view.game().settings().sides);
            let faces = sorted_argument("points", &dice)?;
            let hand = handful(view.game(), &faces).filter(|_| faces.len() == count as usize);
            let unfit = || format!("`points` needs {count} dice from 1 to {sides}, not {}", describe(&dice));
            points(&view, &category, hand.ok_or_else(unfit)?)
        });
    }

    fn dice(&self, state: &State) -> Vec<i64> {
        faces(self, state.hand()).collect()
    }

    fn action(&self, chosen: Move) -> Action {
        match chosen {
            Move::Keep(kept) => Action::Keep(faces(self, kept).collect()),
            Move::Score(place) => Action::Score(place, self.categories()[place].name.as_str().into()),
        }
    }

    fn meaning(&self, action: &Action) -> Option<Move> {
        match action {
            Action::Keep(dice) => handful(self, dice).map(Move::Keep),
            Action::Score(place, _) => Some(Move::Score(*place)),
            _ => None,
        }
    }

    fn reason(&self, refusal: Option<Refusal>) -> String {
        match refusal {
            Some(Refusal::NotNow) => "there is no decision to make now".to_owned(),
            Some(Refusal::NoRollsLeft) => "no rolls are left, so a category must be scored".to_owned(),
            Some(Refusal::NotInHand) | None => "the hand does not hold those dice".to_owned(),
            Some(Refusal::NoSuchCategory) => "there is no such category".to_owned(),
            Some(Refusal::Filled(place)) => format!("{} is already filled", self.categories()[place].name),
            Some(Refusal::ForcedJoker(allowed)) => format!("this Yahtzee must go in {}", or_list(names(self, allowed))),
        }
    }

    fn situation(&self, state: &State) -> String {
        let card = state.card();
        format!("rolls_left {}, upper {}, open {}", state.rolls_left(), card.upper, spelled(names(self, card.open)))
    }
}

fn names(game: &Yahtzee, categories: CategorySet) -> impl Iterator<Item = &String> {
    categories.iter().map(|place| &game.categories()[place].name)
}

fn faces(game: &Yahtzee, dice: Multiset) -> impl Iterator<Item = i64> {
    game.handfuls().faces(dice).iter().map(|&face| face.into())
}

fn handful(game: &Yahtzee, dice: &[i64]) -> Option<Multiset> {
    let faces: Option<Vec<u8>> = dice.iter().map(|&die| u8::try_from(die).ok()).collect();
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

fn points(view: &View<Yahtzee>, category: &Dynamic, hand: Multiset) -> Native<i64> {
    Ok(view.game().points(view.state.card().open, hand, place_of(view.game(), category)?).into())
}
