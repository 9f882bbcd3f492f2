//! What a bot can see and do in every family: `game`, playouts and its own generator.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, ImmutableString, Map, NativeCallContext, Position};

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Action, ActionKind, Datum, Playouts, play_randomly_after};
use dicecup_rules::text::and_list;
use dicecup_script::{Native, Plain, Properties, Sandbox, ScriptMove};

use super::moves;
use crate::fields::{BotFunction, Described, MOVES, Property, all_properties, legal, meant, summary};

/// What one call of `choose` has depended on.
#[derive(Default)]
pub(super) struct Trace {
    /// Places among the properties, in the order first read.
    pub reads: Vec<usize>,
    /// Whether it has turned `game` into text, which shows all of it.
    pub has_read_all: bool,
    pub has_drawn: bool,
}

/// What one bot's functions share.
pub struct BotContext<G: Described> {
    /// The rules.
    pub game: Arc<G>,
    pub(super) properties: Vec<Property<G>>,
    sandbox: Rc<Sandbox>,
    /// The position, while `choose` runs.
    state: RefCell<Option<Rc<G::State>>>,
    /// A copy of the seat's generator.
    generator: RefCell<ChaCha>,
    /// Of the last call.
    pub(super) trace: RefCell<Trace>,
}

/// The value of `game`. It keeps its position, so a bot may store it for later.
pub struct GameHandle<G: Described> {
    context: Rc<BotContext<G>>,
    /// The position.
    pub state: Rc<G::State>,
}

impl<G: Described> Clone for GameHandle<G> {
    fn clone(&self) -> Self {
        Self { context: self.context.clone(), state: self.state.clone() }
    }
}

impl<G: Described> BotContext<G> {
    pub fn new(game: Arc<G>, sandbox: Rc<Sandbox>) -> Self {
        let (properties, generator) = (all_properties(&*game), ChaCha::new(0).into());
        Self { game, properties, sandbox, state: RefCell::new(None), generator, trace: RefCell::default() }
    }

    /// The property at a place, as the seat that must move sees it.
    #[inline]
    pub fn read(&self, property: usize, state: &G::State) -> Datum {
        self.properties[property].read(&self.game, state, self.game.seat_to_move(state))
    }

    fn note(&self, property: usize) {
        let reads = &mut self.trace.borrow_mut().reads;
        if !reads.contains(&property) {
            reads.push(property);
        }
    }

    /// Notes that what the script is being told depends on this property. Remembered answers rely on it.
    pub fn depends_on(&self, name: &str) {
        let place = self.properties.iter().position(|property| *property.name == *name);
        self.note(place.expect("the game has that property"));
    }

    /// Lends a position and a generator to the script for one call.
    #[inline]
    pub fn lend<T>(
        self: &Rc<Self>,
        state: &G::State,
        generator: &mut ChaCha,
        call: impl FnOnce(GameHandle<G>) -> T,
    ) -> T {
        let state = Rc::new(state.clone());
        self.state.replace(Some(state.clone()));
        self.generator.borrow_mut().clone_from(generator);
        self.trace.replace_with(|Trace { reads, .. }| {
            reads.clear();
            Trace { reads: std::mem::take(reads), ..Trace::default() }
        });
        let result = call(GameHandle { context: self.clone(), state });
        self.state.take();
        if self.trace.borrow().has_drawn {
            generator.clone_from(&self.generator.borrow());
        }
        result
    }

    /// A move that the script has made at `made_at`. A legal one that can be written in several ways takes its listed form.
    fn make(&self, kind: &'static ActionKind, argument: Option<Datum>, made_at: Position) -> ScriptMove {
        let mut action = Action { kind, argument };
        if let (true, Some(state)) = (G::ACTIONS_VARY, &*self.state.borrow())
            && let Ok(meant) = meant(&*self.game, state, &action)
            && self.game.action(state, meant) != action
        {
            self.depends_on(MOVES);
            action = self.game.action(state, meant);
        }
        ScriptMove { points: self.points_now(&action), action, made_at }
    }

    /// The move of the rules that `chosen` stands for, or why it is not legal.
    pub fn legal(&self, state: &G::State, chosen: &ScriptMove) -> Result<G::Move, String> {
        legal(&*self.game, state, &chosen.action)
    }

    fn points_now(&self, action: &Action) -> Option<i64> {
        let state = self.state.borrow();
        let state = state.as_ref()?;
        Some(meant(&*self.game, state, action).map_or(0, |meant| self.game.move_points(state, meant)))
    }

    fn with_generator<T>(&self, draw: impl FnOnce(&mut ChaCha) -> Native<T>) -> Native<T> {
        if self.state.borrow().is_none() {
            return Err("a bot has random numbers only while `choose` runs".into());
        }
        self.trace.borrow_mut().has_drawn = true;
        draw(&mut self.generator.borrow_mut())
    }

    fn rand(&self, count: i64) -> Native<i64> {
        let sides = u32::try_from(count).ok().filter(|&sides| sides > 0);
        let sides = sides.ok_or_else(|| format!("`rand` needs a number from 1 to {}, not {count}", u32::MAX))?;
        self.with_generator(|generator| Ok(i64::from(generator.roll(sides)) - 1))
    }
}

impl<G: Described> GameHandle<G> {
    pub fn game(&self) -> &G {
        &self.context.game
    }

    fn moves(&self) -> Native<Dynamic> {
        let (game, state) = (self.game(), &*self.state);
        self.context.sandbox.charge(game.move_count(state))?;
        let moves = game.moves(state).map(|listed| {
            let points = Some(game.move_points(state, listed));
            Dynamic::from(ScriptMove { action: game.action(state, listed), points, made_at: Position::NONE })
        });
        Ok(moves.collect::<Array>().into())
    }

    /// Each playout costs an operation, and one more for each seat, die and decision.
    fn playouts(&self, first: &ScriptMove, count: i64) -> Native<Map> {
        if count < 1 {
            return Err(format!("`playouts` needs at least one game, not {count}").into());
        }
        let (game, first) = (self.game(), self.context.legal(&self.state, first)?);
        let mut playouts = Playouts::default();
        self.context.with_generator(|generator| {
            (0..count).try_for_each(|_| {
                let play = || play_randomly_after(game, &self.state, first, generator, &mut playouts);
                // The steps of an own game have budgets of their own, but their time is the bot's.
                let counts =
                    self.context.sandbox.paying_for(play).map_err(|error| format!("a playout failed: {error}"))?;
                self.context
                    .sandbox
                    .charge(1 + game.seat_count(&self.state) + (counts.rolls + counts.decisions) as usize)
            })
        })?;
        let means = [("win", playouts.mean_win()), ("score", playouts.mean_score())]
            .map(|(key, mean)| (key.into(), mean.into()));
        Ok(means.into())
    }
}

pub fn register<G: Described>(engine: &mut Engine, context: &Rc<BotContext<G>>) {
    let rules = context.game.rules_for_bot(engine);
    let family = ImmutableString::from(G::FAMILY);
    let vocabularies = context.sandbox.options.vocabularies.clone();
    let constant = Properties::<GameHandle<G>>::of("`game`")
        .with("family", move |_| family.clone().into())
        .with("rules", move |_| rules.clone())
        .explaining(move |name| {
            let owners = vocabularies.iter().filter(|family| family.properties.contains(&name));
            let owners = Some(and_list(owners.map(|family| family.title))).filter(|owners| !owners.is_empty())?;
            Some(format!("that is for {owners}, so this bot cannot play a game of `{}`", G::FAMILY))
        });
    let add = |all: Properties<GameHandle<G>>, (place, property): (usize, &Property<G>)| {
        let is_moves = *property.name == *MOVES;
        all.with_fallible(&property.name, move |view| {
            view.context.note(place);
            if is_moves { view.moves() } else { Ok(view.context.read(place, &view.state).to_dynamic()) }
        })
    };
    context.properties.iter().enumerate().fold(constant, add).register(engine);
    engine.register_type_with_name::<GameHandle<G>>("game");
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |view: GameHandle<G>| {
            view.context.trace.borrow_mut().has_read_all = true;
            summary(view.game(), &view.state)
        });
    }
    engine.register_fn("playouts", |view: GameHandle<G>, first: ScriptMove, count: i64| view.playouts(&first, count));

    let shared = context.clone();
    engine.register_fn("rand", move |count: i64| shared.rand(count));
    let shared = context.clone();
    engine.register_fn("pick", move |mut items: Array| -> Native<Dynamic> {
        if items.is_empty() {
            return Err("`pick` has nothing to choose from in an empty array; check `is_empty()` first".into());
        }
        shared.sandbox.charge(items.len())?;
        Ok(items.swap_remove(shared.rand(items.len() as i64)? as usize))
    });
    let (shared, inspected) = (context.clone(), context.clone());
    // What a move is worth, and how it is listed, depend on the position in which it was made.
    let on_inspect = Rc::new(move || inspected.depends_on(MOVES));
    moves::register(
        engine,
        &context.sandbox.options,
        context.game.ranking(),
        &(on_inspect as Rc<dyn Fn()>),
        move |action| shared.points_now(action),
    );
    G::functions().into_iter().for_each(|function| register_function(engine, Rc::clone(context), function));
}

fn register_function<G: Described>(engine: &mut Engine, context: Rc<BotContext<G>>, function: BotFunction<G>) {
    match function {
        BotFunction::Move(kind) => {
            engine.register_fn(kind.name, move |call: NativeCallContext| context.make(kind, None, call.call_position()))
        }
        BotFunction::MoveOfNumber(kind) => {
            engine.register_fn(kind.name, move |call: NativeCallContext, number: i64| {
                context.make(kind, Some(Datum::Number(number)), call.call_position())
            })
        }
        BotFunction::MoveOfValue(kind, details) => {
            engine.register_fn(kind.name, move |call: NativeCallContext, value: Dynamic| {
                details(&context.game, &value).map(|details| context.make(kind, Some(details), call.call_position()))
            })
        }
        BotFunction::Method { name, parameters, reads, call } => {
            let method = move |game: GameHandle<G>, arguments: &[Dynamic]| {
                reads.iter().for_each(|name| context.depends_on(name));
                call(&context.game, &game.state, arguments)
            };
            match parameters {
                1 => engine.register_fn(name, move |game: GameHandle<G>, only: Dynamic| method(game, &[only])),
                _ => engine.register_fn(name, move |game: GameHandle<G>, a: Dynamic, b: Dynamic| method(game, &[a, b])),
            }
        }
    };
}
