//! What a bot can do with a move in Rhai.

use std::rc::Rc;

use rhai::Engine;

use dicecup_rules::game::{Action, Datum};
use dicecup_script::{Plain, Properties, ScriptMove};

use super::context::BotContext;

impl BotContext {
    /// The properties that hold the details of moves, in any family.
    pub fn details(&self) -> impl Iterator<Item = &'static str> {
        self.sandbox.options.vocabularies.iter().flat_map(|family| family.actions).filter_map(|kind| kind.property)
    }

    /// Notes that the script learns more of a move than its kind. What a move is worth, and how it is listed, depend on
    /// the position in which it was made.
    #[inline]
    pub fn inspect<T>(&self, chosen: T) -> T {
        self.depends_on(self.moves);
        chosen
    }

    /// One that was made at the top level, before there was a position, is worth what it is worth now.
    fn points(&self, chosen: &ScriptMove) -> i64 {
        let now = || Some(self.position.borrow().as_ref()?.points_of(&chosen.action));
        self.inspect(chosen).points.or_else(now).unwrap_or(0)
    }
}

/// A move's details, if this is the property that holds them.
pub fn detail<'a>(action: &'a Action, name: &str) -> Option<&'a Datum> {
    action.argument.as_ref().filter(|_| action.kind.property == Some(name))
}

pub fn register(engine: &mut Engine, context: &Rc<BotContext>) {
    engine.register_type_with_name::<ScriptMove>("move");
    let (one, other) = (Rc::clone(context), Rc::clone(context));
    let common = Properties::<ScriptMove>::of("a move")
        .with("kind", |chosen| chosen.action.kind.name.into())
        .with("points", move |chosen| one.points(chosen).into())
        .with("merit", move |chosen| other.merit(other.points(chosen)).into());
    let properties = context.details().fold(common, |all, name| {
        let context = Rc::clone(context);
        all.with(name, move |chosen| {
            detail(context.inspect(&chosen.action), name).map(Datum::to_dynamic).unwrap_or_default()
        })
    });
    properties.register(engine);
    for (operator, when_equal) in [("==", true), ("!=", false)] {
        let context = Rc::clone(context);
        engine.register_fn(operator, move |a: ScriptMove, b: ScriptMove| {
            context.inspect(a.action == b.action) == when_equal
        });
    }
    for name in ["to_string", "to_debug"] {
        let context = Rc::clone(context);
        engine.register_fn(name, move |chosen: ScriptMove| context.inspect(chosen).action.to_string());
    }
}
