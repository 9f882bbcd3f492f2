//! What a bot can see and do in every family: `game`, playouts and its own generator.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, ImmutableString, Map, Position};

use super::Playable;
use super::moves::{Action, Move};
use crate::dice::ChaCha;
use crate::rules::{Playouts, play_randomly_after};
use crate::script::Native;
use crate::script::properties::{Properties, handle};
use crate::script::sandbox::Sandbox;
use crate::script::values::{number_array, spelled};
use crate::script::variant::{Author, Draft};
use crate::text::quoted;

/// The properties that only some families have.
const OWNERS: [(&str, &str); 4] =
    [("open", "Tiles and Yahtzee"), ("rolls_left", "Yahtzee"), ("upper", "Yahtzee"), ("turn_points", "Pigs")];

/// What one bot's functions share.
pub struct Table<G: Playable> {
    pub game: Arc<G>,
    pub sandbox: Rc<Sandbox>,
    /// The position, while `choose` runs.
    state: RefCell<Option<Rc<G::State>>>,
    /// A copy of the seat's generator, and whether this call has drawn from it.
    generator: RefCell<ChaCha>,
    has_drawn: Cell<bool>,
}

/// The value of `game`. It keeps its position, so a bot may store it for later.
pub struct View<G: Playable> {
    table: Rc<Table<G>>,
    pub state: Rc<G::State>,
}

impl<G: Playable> Clone for View<G> {
    fn clone(&self) -> Self {
        Self { table: self.table.clone(), state: self.state.clone() }
    }
}

impl<G: Playable> Table<G> {
    pub fn new(game: Arc<G>, sandbox: Rc<Sandbox>) -> Self {
        Self { game, sandbox, state: RefCell::new(None), generator: ChaCha::new(0).into(), has_drawn: false.into() }
    }

    /// Lends a position and a generator to the script for one call.
    #[inline]
    pub fn lend<T>(self: &Rc<Self>, state: &G::State, generator: &mut ChaCha, call: impl FnOnce(View<G>) -> T) -> T {
        let state = Rc::new(state.clone());
        self.state.replace(Some(state.clone()));
        self.generator.borrow_mut().clone_from(generator);
        let result = call(View { table: self.clone(), state });
        self.state.take();
        if self.has_drawn.take() {
            generator.clone_from(&self.generator.borrow());
        }
        result
    }

    /// A move that the script has made at `made_at`.
    pub fn make(&self, action: Action, made_at: Position) -> Move {
        Move { points: self.points_now(&action), action, made_at }
    }

    /// The move of the rules that `chosen` stands for, or why it is not legal.
    pub fn legal(&self, state: &G::State, chosen: &Move) -> Result<G::Move, String> {
        self.check(state, &chosen.action)
            .map_err(|refusal| format!("{} is not legal: {}", quoted(&chosen.to_string()), self.game.reason(refusal)))
    }

    fn check(&self, state: &G::State, action: &Action) -> Result<G::Move, Option<G::Refusal>> {
        let meant = self.game.meaning(action).ok_or(None)?;
        self.game.check(state, meant).map(|()| meant).map_err(Some)
    }

    fn points_now(&self, action: &Action) -> Option<u32> {
        let state = self.state.borrow();
        let state = state.as_ref()?;
        Some(self.check(state, action).map_or(0, |meant| self.game.move_points(state, meant)))
    }

    fn with_generator<T>(&self, draw: impl FnOnce(&mut ChaCha) -> Native<T>) -> Native<T> {
        if self.state.borrow().is_none() {
            return Err("a bot has random numbers only while `choose` runs".into());
        }
        self.has_drawn.set(true);
        draw(&mut self.generator.borrow_mut())
    }

    fn rand(&self, count: i64) -> Native<i64> {
        let sides = u32::try_from(count).ok().filter(|&sides| sides > 0);
        let sides = sides.ok_or_else(|| format!("`rand` needs a number from 1 to {}, not {count}", u32::MAX))?;
        self.with_generator(|generator| Ok(i64::from(generator.roll(sides)) - 1))
    }
}

impl<G: Playable> View<G> {
    pub fn game(&self) -> &G {
        &self.table.game
    }

    fn seat(&self) -> usize {
        self.game().seat_to_move(&self.state)
    }

    fn moves(&self) -> Native<Dynamic> {
        let (game, state) = (self.game(), &*self.state);
        self.table.sandbox.charge(game.move_count(state))?;
        let moves = game.moves(state).map(|listed| {
            let points = Some(game.move_points(state, listed));
            Dynamic::from(Move { action: game.action(listed), points, made_at: Position::NONE })
        });
        Ok(moves.collect::<Array>().into())
    }

    /// Each playout costs an operation, and one more for each seat, die and decision.
    fn playouts(&self, first: &Move, count: i64) -> Native<Map> {
        if count < 1 {
            return Err(format!("`playouts` needs at least one game, not {count}").into());
        }
        let (game, first) = (self.game(), self.table.legal(&self.state, first)?);
        let mut playouts = Playouts::default();
        self.table.with_generator(|generator| {
            (0..count).try_for_each(|_| {
                let counts = play_randomly_after(game, &self.state, first, generator, &mut playouts)
                    .map_err(|error| error.to_string())?;
                self.table.sandbox.charge(1 + game.seat_count(&self.state) + (counts.rolls + counts.decisions) as usize)
            })
        })?;
        let means = [("win", playouts.mean_win()), ("score", playouts.mean_score())]
            .map(|(key, mean)| (key.into(), mean.into()));
        Ok(means.into())
    }
}

/// A position, in the names of `game`'s properties.
pub fn summary<G: Playable>(game: &G, state: &G::State) -> String {
    let (round, seat) = (game.round(state), game.seat_to_move(state));
    let (scores, dice) = (spelled(game.scores(state)), spelled(game.dice(state)));
    format!("round {round}, seat {seat}, scores {scores}, dice {dice}, {}", game.situation(state))
}

pub fn register<G: Playable>(engine: &mut Engine, table: &Rc<Table<G>>) {
    let rules = handle(Draft::frozen(table.game.settings().clone()));
    let family = ImmutableString::from(G::FAMILY.name());
    let common = Properties::<View<G>>::of("`game`")
        .with("family", move |_| family.clone().into())
        .with("rules", move |_| rules.clone())
        .with("seat", |view| (view.seat() as i64).into())
        .with("score", |view| i64::from(view.game().score(&view.state, view.seat())).into())
        .with("scores", |view| number_array(view.game().scores(&view.state)))
        .with("round", |view| i64::from(view.game().round(&view.state)).into())
        .with("dice", |view| number_array(view.game().dice(&view.state)))
        .with_fallible("moves", View::moves)
        .explaining(|name| {
            let (_, owners) = OWNERS.iter().find(|(known, _)| *known == name)?;
            Some(format!("that is for {owners}, so this bot cannot play a game of `{}`", G::FAMILY.name()))
        });
    G::properties(common).register(engine);
    engine.register_type_with_name::<View<G>>("game");
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |view: View<G>| summary(view.game(), &view.state));
    }
    engine.register_fn("playouts", |view: View<G>, first: Move, count: i64| view.playouts(&first, count));

    let shared = table.clone();
    engine.register_fn("rand", move |count: i64| shared.rand(count));
    let shared = table.clone();
    engine.register_fn("pick", move |mut items: Array| -> Native<Dynamic> {
        if items.is_empty() {
            return Err("`pick` has nothing to choose from in an empty array; check `is_empty()` first".into());
        }
        shared.sandbox.charge(items.len())?;
        Ok(items.swap_remove(shared.rand(items.len() as i64)? as usize))
    });
    let shared = table.clone();
    Move::register(engine, move |action| shared.points_now(action));
    Draft::<G::Settings>::register(engine, &Author::default());
    G::register(engine, table);
}
