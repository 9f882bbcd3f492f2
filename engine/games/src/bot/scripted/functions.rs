//! `game` and the functions of bots, for Rhai.

use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, ImmutableString, Map, NativeCallContext, Position};

use dicecup_rules::game::{Action, ActionKind, Datum};
use dicecup_rules::text::and_list;
use dicecup_script::{Native, Plain, Properties, ScriptMove, handle};

use super::context::{BotContext, Function};
use super::moves;
use super::seen::{STAGES, Seen};

/// The value of `game`. It keeps its position, so a bot may store it for later.
#[derive(Clone)]
struct GameHandle(Rc<dyn Seen>);

impl BotContext {
    /// Lends a position to the script for one call, which gets it as `game`.
    pub fn lend<T>(&self, position: &dyn Seen, call: impl FnOnce(Dynamic) -> T) -> T {
        let position = position.keep();
        self.position.replace(Some(Rc::clone(&position)));
        let result = call(handle(GameHandle(position)));
        self.position.take();
        result
    }

    /// A move that the script has made at `made_at`. A legal one that can be written in several ways takes its listed form.
    fn make(&self, kind: &'static ActionKind, argument: Option<Datum>, made_at: Position) -> ScriptMove {
        let (action, position) = (Action { kind, argument }, self.position.borrow());
        let listed = position.as_ref().and_then(|position| position.listed_form(&action));
        let action = listed.inspect(|_| self.depends_on(self.moves)).unwrap_or(action);
        ScriptMove { points: position.as_ref().map(|position| position.points_of(&action)), action, made_at }
    }

    fn while_choosing(&self) -> Native<&Self> {
        let is_choosing = self.position.borrow().is_some();
        is_choosing.then_some(self).ok_or_else(|| "a bot has random numbers only while `choose` runs".into())
    }

    fn list_moves(&self, position: &dyn Seen) -> Native<Dynamic> {
        self.sandbox.charge(position.move_count())?;
        let moves = (0..position.move_count()).map(|listed| {
            let points = Some(position.points(listed));
            Dynamic::from(ScriptMove { action: position.action(listed), points, made_at: Position::NONE })
        });
        Ok(moves.collect::<Array>().into())
    }
}

/// `rules` is the value of `game.rules`.
pub fn register(engine: &mut Engine, context: &Rc<BotContext>, rules: Dynamic) {
    let (family, vocabularies) = (context.family, context.sandbox.options.vocabularies.clone());
    let constant = Properties::<GameHandle>::of("`game`")
        .with("family", move |_| ImmutableString::from(family).into())
        .with("rules", move |_| rules.clone())
        .explaining(move |name| {
            let owners = vocabularies.iter().filter(|family| family.properties.contains(&name));
            let owners = Some(and_list(owners.map(|family| family.title))).filter(|owners| !owners.is_empty())?;
            Some(format!("that is for {owners}, so this bot cannot play a game of `{family}`"))
        });
    let staged = STAGES.into_iter().fold(constant, |all, (name, stage)| {
        let context = Rc::clone(context);
        all.with(name, move |game| {
            context.looking_ahead();
            game.0.stage(stage)
        })
    });
    let properties = context.properties.iter().enumerate().fold(staged, |all, (place, name)| {
        let context = Rc::clone(context);
        all.with_fallible(name, move |game| {
            context.depends_on(place);
            if place == context.moves { context.list_moves(&*game.0) } else { Ok(game.0.read(place).to_dynamic()) }
        })
    });
    properties.register(engine);
    engine.register_type_with_name::<GameHandle>("game");
    for name in ["to_string", "to_debug"] {
        let context = Rc::clone(context);
        engine.register_fn(name, move |game: GameHandle| {
            context.trace.borrow_mut().has_read_all = true;
            game.0.summary()
        });
    }
    let shared = Rc::clone(context);
    engine.register_fn("playouts", move |game: GameHandle, first: ScriptMove, count: i64| {
        shared.while_choosing()?.playouts(&*game.0, &first.action, count)
    });
    let shared = Rc::clone(context);
    engine.register_fn("after", move |game: GameHandle, chosen: ScriptMove| -> Native<Dynamic> {
        Ok(handle(GameHandle(game.0.after(&chosen.action, shared.looking_ahead())?)))
    });
    let shared = Rc::clone(context);
    engine.register_fn("outcomes", move |game: GameHandle| -> Native<Array> {
        let outcome = |(after, chance): (Rc<dyn Seen>, f64)| {
            Map::from([("chance".into(), chance.into()), ("game".into(), handle(GameHandle(after)))]).into()
        };
        Ok(game.0.outcomes(shared.looking_ahead())?.into_iter().map(outcome).collect())
    });
    let shared = Rc::clone(context);
    engine.register_fn("rand", move |count: i64| shared.while_choosing()?.rand(count));
    let shared = Rc::clone(context);
    engine.register_fn("pick", move |mut items: Array| -> Native<Dynamic> {
        if items.is_empty() {
            return Err("`pick` has nothing to choose from in an empty array; check `is_empty()` first".into());
        }
        shared.sandbox.charge(items.len())?;
        Ok(items.swap_remove(shared.while_choosing()?.rand(items.len() as i64)? as usize))
    });
    moves::register(engine, context);
    (0..context.functions.len()).for_each(|place| register_function(engine, Rc::clone(context), place));
}

fn register_function(engine: &mut Engine, context: Rc<BotContext>, place: usize) {
    match context.functions[place] {
        Function::Move(kind) => {
            engine.register_fn(kind.name, move |call: NativeCallContext| context.make(kind, None, call.call_position()))
        }
        Function::MoveOfNumber(kind) => engine.register_fn(kind.name, move |call: NativeCallContext, number: i64| {
            context.make(kind, Some(Datum::Number(number)), call.call_position())
        }),
        Function::MoveOfValue(kind, ref details) => {
            let details = Rc::clone(details);
            engine.register_fn(kind.name, move |call: NativeCallContext, value: Dynamic| {
                details(&value).map(|details| context.make(kind, Some(details), call.call_position()))
            })
        }
        Function::Method { name, parameters, ref reads, method } => {
            let reads = reads.clone();
            let call = move |game: GameHandle, arguments: &[Dynamic]| context.call(&*game.0, method, &reads, arguments);
            match parameters {
                1 => engine.register_fn(name, move |game: GameHandle, only: Dynamic| call(game, &[only])),
                _ => engine.register_fn(name, move |game: GameHandle, a: Dynamic, b: Dynamic| call(game, &[a, b])),
            }
        }
    };
}
